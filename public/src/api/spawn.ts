import { crash, type Spawn } from './messages.js'

/** Spawns Web Workers from the script at a URL. */
export function webWorkers(url: string): Spawn {
  return (onReply) => {
    const worker = new Worker(url)
    worker.onmessage = (event) => onReply(event.data)
    worker.onerror = (event) => {
      event.preventDefault()
      onReply(crash(event.message ?? 'the worker could not be started'))
    }
    return worker
  }
}

/** Spawns Web Workers from a script's text. */
export function inlineWorkers(source: string): Spawn {
  return webWorkers(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })))
}
