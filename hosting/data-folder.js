// The data folder in Pyodide's memory, and which blocks of its databases are not saved yet.

import { BLOCK_SIZE } from "./block-store.js";

export const DATA = "/data";

export class DataFolder {
  #fs;
  #write;
  /** By a database's name: the indexes of its unsaved blocks. */
  #unsaved = new Map();
  /** How many writes Python has made to the databases. */
  writes = 0;

  /** Every write of SQLite's goes through `fs.write`, so no file has to be compared or copied. */
  constructor(fs) {
    this.#fs = fs;
    this.#write = fs.write.bind(fs);
    fs.write = (stream, buffer, offset, length, position, ...rest) => {
      if (stream.path?.startsWith(`${DATA}/`) && stream.path.endsWith(".sqlite3")) {
        this.writes++;
        this.#markUnsaved(stream.path.slice(DATA.length + 1), position ?? stream.position, length);
      }
      return this.#write(stream, buffer, offset, length, position, ...rest);
    };
  }

  #markUnsaved(name, start, length) {
    if (!this.#unsaved.has(name)) this.#unsaved.set(name, new Set());
    for (let index = Math.floor(start / BLOCK_SIZE); index * BLOCK_SIZE < start + length; index++)
      this.#unsaved.get(name).add(index);
  }

  #names() {
    return this.#fs.readdir(DATA).filter((name) => !name.startsWith("."));
  }

  get isSaved() {
    return this.#unsaved.size === 0;
  }

  markSaved() {
    this.#unsaved.clear();
  }

  /** Take in what `readChanges` gave. */
  apply({ complete, sizes, pieces, legacyNames }) {
    if (complete) {
      for (const name of this.#names()) this.remove(name);
      this.markSaved();
    }
    for (const [name, size] of Object.entries(sizes)) {
      const file = this.#fs.open(`${DATA}/${name}`, complete ? "w+" : "r+");
      this.#fs.truncate(file.path, size);
      for (const { offset, bytes } of pieces.filter((piece) => piece.name === name))
        this.#write(file, bytes, 0, bytes.length, offset);
      this.#fs.close(file);
    }
    for (const name of legacyNames) this.#markUnsaved(name, 0, sizes[name]);
  }

  /** The unsaved blocks, as `save` takes them. */
  changes() {
    return [...this.#unsaved].map(([name, indexes]) => {
      const file = this.#fs.open(`${DATA}/${name}`, "r");
      const { size } = this.#fs.stat(file.path);
      const blocks = new Map();
      for (const index of indexes) {
        const start = index * BLOCK_SIZE;
        if (start >= size) continue;
        const bytes = new Uint8Array(Math.min(BLOCK_SIZE, size - start));
        this.#fs.read(file, bytes, 0, bytes.length, start);
        blocks.set(index, bytes);
      }
      this.#fs.close(file);
      return { name, size, blocks };
    });
  }

  remove(name) {
    this.#fs.unlink(`${DATA}/${name}`);
  }

  /** Every file by its name, with the journal of any transaction that was cut short. */
  files() {
    return new Map(this.#names().map((name) => [name, this.#fs.readFile(`${DATA}/${name}`)]));
  }

  restoreFiles(files) {
    for (const [name, bytes] of files) this.#fs.writeFile(`${DATA}/${name}`, bytes);
  }
}
