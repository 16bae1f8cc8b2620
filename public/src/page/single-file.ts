import { inlineWorkers } from '../api/spawn.js'
import { start } from './start.js'

void start({
  open() {
    const text = atob(document.getElementById('wasm')?.textContent ?? '')
    const packed = new Uint8Array(text.length)
    for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i)
    const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'))
    // A gzip stream ends with its unpacked size.
    const size = new DataView(packed.buffer).getUint32(packed.length - 4, true)
    return { response: Promise.resolve(new Response(unpacked)), size }
  },
  spawn: () => inlineWorkers(WORKER_SOURCE),
  embedScript: '',
})
