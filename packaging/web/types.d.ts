// What the page uses of the program that Emscripten builds.
interface Files {
  mkdirTree(path: string): void;
  readFile(path: string): Uint8Array;
  writeFile(path: string, bytes: Uint8Array): void;
  utime(path: string, read: number, written: number): void;
  rename: (from: string, to: string) => void;
  unlink: (path: string) => void;
}

// The game calls on the page through this.
interface Page {
  address: string;
  gallery: string;
  scene: string;
  onlyShowsCard: boolean;
  network: Network;
  isHandheld: boolean;
  hasStarted: boolean;
  isLight(): boolean;
  pickFile(): void;
  copy(text: string): void;
}

// A text is passed as a pointer, which the game frees.
interface Game {
  FS: Files;
  page: Page;
  callMain(words: string[]): number;
  stringToNewUTF8(text: string): number;
  _scree_frame(milliseconds: number): number;
  _scree_open_file(path: number): void;
  _scree_open_text(text: number): void;
  _scree_tell(heading: number, cause: number): void;
  _scree_paste(text: number): void;
  _scree_is_typing(): number;
  _scree_type(character: number): void;
  _scree_tilt(angle: number): void;
  _scree_autosave_now(): void;
  _scree_would_lose_work(): number;
}

declare function createScree(options: {
  canvas: HTMLElement;
  page: Page;
  wasmBinary: ArrayBuffer;
  printErr(line: string): void;
}): Promise<Game>;
