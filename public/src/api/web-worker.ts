import { serve } from './serve.js'

const handle = serve((reply) => postMessage(reply))
addEventListener('message', (event) => handle(event.data))
