import { Lane } from './lane.js'
import type { Reply, Spawn } from './messages.js'
import type { Compiler, CompilerOptions } from './types.js'

function toBytes(name: string, data: unknown) {
  if (typeof data === 'string') return new TextEncoder().encode(data)
  if (data instanceof ArrayBuffer) return new Uint8Array(data)
  // A copy, or the whole buffer under a view would go to the worker.
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice()
  throw new TypeError(`slotwise: ${name} must be a string or a Uint8Array`)
}

const listOfTypedArray = (_: string, value: unknown) => (ArrayBuffer.isView(value) ? Array.from(value as Float32Array) : value)

/** Returns the scripting API over workers that run the compiler's module. */
export function connect(module: WebAssembly.Module, spawn: Spawn, { timeout = 60_000 }: CompilerOptions): Compiler {
  const lane = new Lane(module, spawn, timeout)

  async function call(method: string, options: object, bytes?: Uint8Array) {
    const reply = await lane.call({ method, json: JSON.stringify(options, listOfTypedArray), bytes })
    if (reply.error) throw new Error(`slotwise: ${reply.error}`)
    return reply
  }

  function outcome(reply: Reply, rest: object = {}) {
    const fields = JSON.parse(reply.json)
    return fields.diagnostics ? { ok: false, ...fields } : { ok: true, diagnostics: [], ...fields, ...rest }
  }

  return {
    async compile({ source, ...options }) {
      const reply = await call('api.compile', options, toBytes('source', source))
      return outcome(reply, { asm: reply.rows, binary: reply.bytes })
    },
    run: async ({ source, ...options }) => outcome(await call('api.run', options, toBytes('source', source))),
    async disassemble({ binary, ...options }) {
      const reply = await call('api.disassemble', options, toBytes('binary', binary))
      return outcome(reply, { asm: reply.rows })
    },
    targets: async () => JSON.parse((await call('targets', {})).json),
    close: () => lane.close(),
  }
}
