// Turn the OpenAPI document on standard input into the namespace Api, for tsc.

import { mkdir, writeFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

// A field's title would become a type of its own.
const untitled = (key, value) => (key === "title" && typeof value === "string" ? undefined : value);
const { components } = JSON.parse(await text(process.stdin), untitled);
const properties = Object.fromEntries(
  Object.keys(components.schemas).map((name) => [name, { $ref: `#/components/schemas/${name}` }]),
);
const types = await compile({ type: "object", properties, components }, "Schemas", {
  additionalProperties: false,
  bannerComment: "",
  ignoreMinAndMaxItems: true,
});
await mkdir("build", { recursive: true });
await writeFile("build/api.d.ts", `declare namespace Api {\n${types}}\n`);
