import { inlineWorkers } from '../api/spawn.js'
import { start } from './start.js'

void start({
  async open() {
    const text = atob(document.getElementById('wasm')?.textContent ?? '')
    const packed = new Uint8Array(text.length)
    for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i)
    return packed
  },
  spawn: () => inlineWorkers(WORKER_SOURCE),
  embedScript: '',
})
