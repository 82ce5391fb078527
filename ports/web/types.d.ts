// What the page uses of Emscripten's module. The calls into the game are those of src/game/shell/web/page.h.
interface FileSystemOfProgram {
  readFile(path: string): Uint8Array;
  writeFile(path: string, bytes: Uint8Array | string): void;
  readdir(path: string): string[];
  analyzePath(path: string): { exists: boolean };
  mkdirTree(path: string): void;
  chdir(path: string): void;
  utime(path: string, read: number, written: number): void;
  rename(from: string, to: string): void;
  unlink(path: string): void;
  lookupPath(path: string): { path: string };
}

interface Program {
  FS: FileSystemOfProgram;
  ENV: Record<string, string>;
  callMain(words: string[]): number;
  ccall(name: string, result: "number" | null, kinds: string[], values: unknown[]): number;
}

// Calls a function of the game, and gives 0 while the game is not running.
type Game = (name: string, argument?: string | number) => number;

interface Tabs {
  own: number;
  open: Set<number>;
}

interface StoredFile {
  path: string;
  bytes: Uint8Array;
  written: number;
}

// A script that runs before the page's may set environment variables here, such as MUSTER_LOG.
declare var musterVariables: Record<string, string> | undefined;

// Only Chromium has this.
interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>>; lock(codes: string[]): Promise<void> };
}

declare module "*/muster.js" {
  export default function createProgram(options: object): Promise<Program>;
}
