import { webWorkers } from '../api/spawn.js'
import { start } from './start.js'

async function open() {
  const { ok, status, body } = await fetch(ASSETS.wasm)
  if (!ok || !body) throw new Error(`the compiler could not be fetched (status ${status}). Reload to try again.`)
  const progress = document.querySelector('progress')
  let received = 0
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      received += chunk.length
      if (progress) progress.value = received / ASSETS.wasmSize
      output.enqueue(chunk)
    },
  })
  return new Uint8Array(await new Response(body.pipeThrough(counter)).arrayBuffer())
}

const started = start({
  open,
  spawn: () => webWorkers(ASSETS.worker),
  embedScript: new URL('embed.js', location.href).href,
})

if (!new URLSearchParams(location.search).has('embed')) {
  // Insecure origins and private windows have no service workers; the page works without.
  started.then(() => navigator.serviceWorker.register('service-worker.js')).catch(() => undefined)
}
