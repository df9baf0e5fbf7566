// The messages between the page and the worker. `src/protocol.rs` is the other side.

export type Bytes = Uint8Array<ArrayBuffer>;

/** A message's header, which crosses into WebAssembly as JSON, and its binary payload. */
export type Message<Header> = Header & { payload: Bytes };

/** The part of `PageSettings` that the page reads. The rest is for the worker. */
export interface Settings {
  /** The path of the game on the card, or null to start at the prompt. */
  program: string | null;
  /** The names of the keys that the touch buttons press. */
  buttons: string[];
}

/** A changed path. A file's contents are the next `size` bytes of the payload. */
export interface Change {
  path: string;
  kind: "file" | "directory" | "removed";
  size: number;
}

/** The state of a gamepad in the standard layout. */
export interface PadReading {
  buttons: number[];
  axes: number[];
}

export type Request =
  | { type: "mount" }
  | { type: "restore"; changes: Change[] }
  | { type: "start"; settings: Settings; seed: number; localSeconds: number }
  | { type: "keyDown"; id: number; name: string }
  | { type: "keyUp"; id: number }
  | { type: "releaseAll" }
  | { type: "paste" }
  | { type: "mouseMove"; x: number; y: number }
  | { type: "mouseButton"; button: number; isDown: boolean }
  | { type: "mouseWheel"; steps: number }
  | { type: "pad"; reading: PadReading | null }
  | { type: "frameShown" }
  | { type: "togglePause" }
  | { type: "toggleFullSpeed" }
  | { type: "break" }
  | { type: "addFile"; name: string }
  | { type: "runAddedFiles" }
  | { type: "exportFiles" }
  | { type: "profile" };

export type Notification =
  | { type: "frame"; width: number; height: number; aspect: number }
  | { type: "audio" }
  | { type: "console" }
  | { type: "status"; text: string; isPaused: boolean; isFullSpeed: boolean }
  | { type: "changes"; changes: Change[] }
  | { type: "archive" }
  | { type: "profile"; name: string }
  | { type: "notice"; text: string }
  | { type: "ended"; error: string | null }
  | { type: "crashed"; reason: string };

export type Handlers = {
  [Each in Notification as Each["type"]]?: (message: Message<Each>) => void;
};

export type Send = (request: Request, payload?: Bytes) => void;
