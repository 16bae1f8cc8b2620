import { connect } from './compiler.js'
import { inlineWorkers } from './spawn.js'
import type { Compiler, CompilerOptions } from './types.js'

export type * from './types.js'

/** Loads the compiler and starts it in a worker. */
export async function createCompiler(options: CompilerOptions = {}): Promise<Compiler> {
  const url = options.wasm ?? new URL('./slotwise.wasm', import.meta.url)
  const response = await fetch(url)
  if (!response.ok) throw new Error(`slotwise: ${url} gave status ${response.status}`)
  return connect(await WebAssembly.compile(await response.arrayBuffer()), inlineWorkers(WORKER_SOURCE), options)
}
