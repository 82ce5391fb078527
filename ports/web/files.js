// Files come in by a drop or the chooser, and go out as downloads. A dialog lists those that the browser keeps.
import { element } from "./elements.js";
import { USER_FOLDER, areEqual } from "./storage.js";

const IMPORTS = `${USER_FOLDER}/imported`;
const EXPORTS = "/downloads"; // the game's working folder
const MOST_BYTES = 64 * 2 ** 20; // as the game's readers have it
const READ = /\.(json|tmx|tmj|map|replay|save|tsx|tsj|tx|tj|xml)$/i; // all that is taken from among several files
const NOT_OPENED = /\.(tsx|tsj|tx|tj)$|^\/yours\/(preferences|scores|results)\./i; // parts of maps, and the game's own lists
const UNLISTED = `${USER_FOLDER}/unsaved/`;

/** @param {string} path */
const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function download(name, bytes) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * A dropped folder keeps its shape, since a map names its tilesets by their paths.
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath, await new Promise((resolve, reject) => file.file(resolve, reject))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return found;
    for (const inner of some) found.push(...(await filesIn(inner)));
  }
}

export class Files {
  dialog = element("files", HTMLDialogElement);

  /**
   * @param {Game} game
   * @param {import("./storage.js").Storage} storage
   */
  constructor(game, storage) {
    this.game = game;
    this.storage = storage;
    this.downloadExports(storage.disk);
    this.acceptDrops();
    const chooser = element("chooser", HTMLInputElement);
    element("choose", HTMLElement).onclick = () => chooser.click();
    chooser.onchange = () => {
      this.takeIn([...(chooser.files ?? [])].map((file) => [`/${file.name}`, file]));
      chooser.value = "";
    };
    element("close", HTMLElement).onclick = () => this.dialog.close();
  }

  /**
   * Only the user's folder lasts, so whatever is saved elsewhere is downloaded.
   * @param {FileSystemOfProgram} disk
   */
  downloadExports(disk) {
    disk.mkdirTree(EXPORTS);
    disk.chdir(EXPORTS);
    const { rename } = disk;
    disk.rename = (from, to) => {
      rename(from, to);
      if (disk.lookupPath(to).path.startsWith(`${USER_FOLDER}/`)) return;
      download(nameOf(to), disk.readFile(to));
      if (/\.(png|gif)$/.test(to)) disk.writeFile(to, ""); // its memory is freed, and its number stays taken
    };
  }

  acceptDrops() {
    const hint = element("drop-hint", HTMLElement);
    addEventListener("dragover", (event) => {
      event.preventDefault();
      hint.hidden = false;
    });
    addEventListener("dragleave", () => (hint.hidden = true));
    addEventListener("drop", async (event) => {
      event.preventDefault();
      hint.hidden = true;
      // Items last only until the first wait.
      const items = [...(event.dataTransfer?.items ?? [])].map((item) => ({
        entry: item.webkitGetAsEntry(),
        file: item.getAsFile(),
      }));
      /** @type {[string, File][]} */
      const files = [];
      try {
        for (const { entry, file } of items) {
          if (entry?.isDirectory) files.push(...(await filesIn(entry)));
          else if (file) files.push([`/${file.name}`, file]);
        }
      } catch (error) {
        return this.refuse(`The folder cannot be read: ${error}`);
      }
      return this.takeIn(files);
    });
  }

  /**
   * Of files that come together, the one that no other names is opened. If there are several, the player chooses.
   * @param {[string, File][]} files each with its path, which begins with a slash
   */
  async takeIn(files) {
    const read = await this.readAll(files.length === 1 ? files : files.filter(([path]) => READ.test(path)));
    if (!read) return;
    const replaced = [...read.keys()].filter((path) => {
      const old = this.storage.files.get(path);
      return old && !areEqual(old.bytes, read.get(path) ?? old.bytes);
    });
    if (replaced.length && !confirm(`Replace the ${replaced.map(nameOf).join(", ")} that this browser keeps?`)) return;
    for (const [path, bytes] of read) {
      try {
        this.storage.write(path, bytes);
      } catch {
        return this.refuse(`${path}: cannot be written: a file or a folder is in the way`);
      }
    }
    const opened = [...read.keys()].filter((path) => read.size === 1 || !NOT_OPENED.test(path));
    const texts = new Map(opened.map((path) => [path, new TextDecoder().decode(read.get(path))]));
    const unnamed = opened.filter((path) => !opened.some((by) => by !== path && texts.get(by)?.includes(nameOf(path))));
    if (unnamed.length === 1) this.open(unnamed[0]);
    else this.show();
  }

  /** @param {[string, File][]} files */
  async readAll(files) {
    const names = files.length === 1 ? files[0][1].name : `${files.length} files`;
    if (!files.length) return this.refuse("Nothing in that is a scenario, a map, a replay or a saved game.");
    if (files.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES) return this.refuse(`${names}: over the limit of 64 MiB`);
    /** @type {Map<string, Uint8Array>} */
    const read = new Map();
    for (const [path, file] of files) {
      try {
        read.set(IMPORTS + path, new Uint8Array(await file.arrayBuffer()));
      } catch (error) {
        return this.refuse(`${file.name}: cannot be read: ${error}`);
      }
    }
    return read;
  }

  /**
   * @param {string} text
   * @returns {undefined}
   */
  refuse(text) {
    this.dialog.close();
    return void this.game("game_warn", text);
  }

  /** @param {string} path */
  open(path) {
    this.dialog.close();
    this.game("game_drop", path);
  }

  /** @param {string} path */
  remove(path) {
    if (confirm(`Delete ${nameOf(path)} for good?`)) this.storage.disk.unlink(path);
    this.show();
  }

  // The latest first, but the game's own lists, which it is always writing, last.
  show() {
    const files = [...this.storage.files.values()].filter(({ path }) => !path.startsWith(UNLISTED));
    files.sort((a, b) => Number(NOT_OPENED.test(a.path)) - Number(NOT_OPENED.test(b.path)) || b.written - a.written);
    element("file-rows", HTMLElement).replaceChildren(...files.map((file) => this.row(file)));
    element("no-files", HTMLElement).hidden = files.some(({ path }) => !NOT_OPENED.test(path));
    if (!this.dialog.open) this.dialog.showModal();
  }

  /** @param {StoredFile} file */
  row({ path, bytes, written }) {
    const row = document.createElement("tr");
    row.insertCell().textContent = path.slice(USER_FOLDER.length + 1);
    row.insertCell().textContent = new Date(written).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    row.insertCell().textContent = `${Math.ceil(bytes.length / 1000)} kB`;
    /** @type {[string, () => void][]} */
    const buttons = [
      ["Open", () => this.open(path)],
      ["Download", () => download(nameOf(path), bytes)],
      ["Delete", () => this.remove(path)],
    ];
    const cell = row.insertCell();
    for (const [textContent, onclick] of buttons.slice(Number(NOT_OPENED.test(path))))
      cell.append(Object.assign(document.createElement("button"), { textContent, onclick }));
    return row;
  }
}
