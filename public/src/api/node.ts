import { readFile } from 'node:fs/promises'
import { Worker } from 'node:worker_threads'
import { connect } from './compiler.js'
import { crash, type Spawn } from './messages.js'
import type { Compiler, CompilerOptions } from './types.js'

// The worker must not inherit flags such as --input-type, which suit only the main script.
const spawn: Spawn = (onReply) =>
  new Worker(new URL('./node-worker.js', import.meta.url), { execArgv: [] })
    .on('message', onReply)
    .on('error', (error) => onReply(crash(error)))

export async function createCompiler(options: CompilerOptions = {}): Promise<Compiler> {
  const bytes = await readFile(options.wasm ?? new URL('./slotwise.wasm', import.meta.url))
  return connect(await WebAssembly.compile(bytes), spawn, options)
}
