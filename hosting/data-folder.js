// Wraps the data folder in Pyodide's in-memory file system, where Python keeps its SQLite
// databases. It records which blocks of them have been written but not yet saved to IndexedDB.

import { BLOCK_SIZE } from "./block-store.js";

export const DATA = "/data";

export class DataFolder {
  #fs;
  #write;
  /** Maps a database's file name to the indexes of its unsaved blocks. */
  #unsaved = new Map();
  /** How many writes Python has made to the databases. */
  writes = 0;

  /**
   * Intercept `fs.write`. All of SQLite's writes go through it, so changes are found without
   * comparing or copying files.
   */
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

  /** Update the files with the result of `readChanges` in block-store.js. */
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

  /** Return the unsaved blocks, in the form that `save` in block-store.js takes. */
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

  /** Return every file's bytes by name, including the journal of any interrupted transaction. */
  files() {
    return new Map(this.#names().map((name) => [name, this.#fs.readFile(`${DATA}/${name}`)]));
  }

  /** Write back the files that `files` returned in a worker that crashed. */
  restoreFiles(files) {
    for (const [name, bytes] of files) this.#fs.writeFile(`${DATA}/${name}`, bytes);
  }
}
