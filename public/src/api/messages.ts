// The messages between a compiler worker and its owner. wasm/service answers them.

export interface Call {
  method: string
  json: string
  bytes?: Uint8Array
}

export interface Reply {
  /** Why the call has no answer. */
  error?: string
  /** The worker's program has died, and it must be replaced. */
  crashed?: boolean
  json: string
  /** A listing, as one line of HTML a row. */
  rows?: string
  /** An SVG picture. */
  figure?: string
  bytes?: Uint8Array<ArrayBuffer>
}

/** A worker's first message is the compiled module; each later one gets one Reply. */
export type Message = WebAssembly.Module | Call

/** What the workers of browsers and of Node have in common. */
export interface Thread {
  postMessage(message: Message): void
  terminate(): unknown
  ref?(): void
  unref?(): void
}

export type Spawn = (onReply: (reply: Reply) => void) => Thread

export const crash = (reason: unknown): Reply => ({ error: String(reason), crashed: true, json: '' })
