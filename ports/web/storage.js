// Keeps the user's folder in IndexedDB, one file at a time, and the same in every open tab. Emscripten's own IDBFS
// copies a whole folder, so one tab would delete what another had saved.

export const USER_FOLDER = "/yours";
const NAME = "muster";
const TABLE = "files";

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * @param {Uint8Array} a
 * @param {Uint8Array} b
 */
export const areEqual = (a, b) => a.length === b.length && a.every((byte, index) => byte === b[index]);

export class Storage {
  /** @type {Map<string, StoredFile>} */
  files = new Map();
  /** @type {IDBDatabase | undefined} */
  database;
  otherTabs = new BroadcastChannel(NAME);

  /**
   * The game writes every file under another name and renames it, so two calls see all that it changes.
   * @param {FileSystemOfProgram} disk
   * @param {(text: string) => void} complain
   */
  constructor(disk, complain) {
    this.disk = disk;
    this.complain = complain;
    const { rename, unlink } = disk;
    this.unlink = unlink;
    disk.rename = (from, to) => {
      const old = disk.lookupPath(from).path;
      rename(from, to);
      this.keep(disk.lookupPath(to).path);
      this.forget(old);
    };
    disk.unlink = (path) => {
      const old = disk.lookupPath(path).path;
      unlink(path);
      this.forget(old);
    };
    this.otherTabs.onmessage = ({ data }) => (typeof data === "string" ? this.takeOut(data) : this.putIn(data));
  }

  // Without a database the game still plays, and its files last as long as the page.
  async load() {
    try {
      const opening = indexedDB.open(NAME, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: "path" });
      this.database = await outcome(opening);
      for (const file of await outcome(this.database.transaction(TABLE).objectStore(TABLE).getAll())) this.putIn(file);
    } catch (error) {
      this.database = undefined;
      this.complain(`This browser will keep nothing for your next visit, so download what you save. ${error}`);
    }
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  write(path, bytes) {
    this.putIn({ path, bytes, written: Date.now() });
    this.files.delete(path);
    this.keep(path);
  }

  /** @param {StoredFile} file */
  putIn(file) {
    this.disk.mkdirTree(file.path.slice(0, file.path.lastIndexOf("/")));
    this.disk.writeFile(file.path, file.bytes);
    this.disk.utime(file.path, file.written, file.written);
    this.files.set(file.path, file);
  }

  /** @param {string} path */
  takeOut(path) {
    if (this.files.delete(path)) this.unlink(path);
  }

  /** @param {string} path */
  keep(path) {
    if (!path.startsWith(`${USER_FOLDER}/`)) return;
    const file = { path, bytes: this.disk.readFile(path), written: Date.now() };
    const old = this.files.get(path);
    if (old && areEqual(old.bytes, file.bytes)) return;
    this.files.set(path, file);
    this.otherTabs.postMessage(file);
    this.change(path, (table) => table.put(file));
  }

  /** @param {string} path */
  forget(path) {
    if (!this.files.delete(path)) return;
    this.otherTabs.postMessage(path);
    this.change(path, (table) => table.delete(path));
  }

  /**
   * @param {string} path
   * @param {(table: IDBObjectStore) => void} edit
   */
  async change(path, edit) {
    try {
      const transaction = this.database?.transaction(TABLE, "readwrite");
      if (!transaction) return;
      edit(transaction.objectStore(TABLE));
      transaction.commit(); // at once, since the page may be closing
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
    } catch (error) {
      this.complain(`${path} is not kept for your next visit, so download it. ${error}`);
    }
  }
}

/**
 * The editor keeps each tab's unsaved work under its number, and offers that of tabs which have gone. A page that is
 * not served securely has no locks, and takes all others for gone.
 * @returns {Promise<Tabs>}
 */
export async function findTabs() {
  const own = 1 + Math.floor(Math.random() * 2 ** 30);
  const open = new Set([own]);
  try {
    const { held = [] } = await navigator.locks.query();
    for (const lock of held) open.add(Number(lock.name?.replace(`${NAME} `, "")));
    // A page that has been left may live on in the browser's history, and must not count as open.
    const hold = () =>
      navigator.locks.request(`${NAME} ${own}`, () => new Promise((end) => addEventListener("pagehide", end, { once: true })));
    addEventListener("pageshow", (event) => event.persisted && hold());
    hold();
  } catch {}
  return { own, open };
}
