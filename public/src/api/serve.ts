// The inside of a compiler worker: starts the Go program and passes calls to it.
import 'go-loader'
import { crash, type Call, type Message, type Reply } from './messages.js'

type Answer = (method: string, json: string, bytes?: Uint8Array) => Reply | undefined

async function start(module: WebAssembly.Module) {
  const go = new Go()
  void go.run(await WebAssembly.instantiate(module, go.importObject))
  // The program has set this by the time that it first waits.
  return Reflect.get(globalThis, 'slotwiseAnswer') as Answer
}

/** Returns the worker's message handler. */
export function serve(post: (reply: Reply) => void) {
  let program: Promise<Answer> | undefined
  return async (message: Message) => {
    if (!program) {
      program = start(message)
      return
    }
    try {
      const { method, json, bytes } = message as Call
      post((await program)(method, json, bytes) ?? crash('the compiler stopped'))
    } catch (error) {
      post(crash(error))
    }
  }
}
