// What tools/build.js fills in.
declare const ASSETS: { wasm: string; wasmSize: number; worker: string }
declare const WORKER_SOURCE: string
declare const RELEASE: { id: string; files: string[] }
declare module 'go-loader'

/** Go's loader, wasm_exec.js, defines this. */
declare class Go {
  importObject: WebAssembly.Imports
  run(instance: WebAssembly.Instance): Promise<void>
}
