// Serves a folder on loopback: node tools/serve.js FOLDER. PORT chooses the port.
import { once } from 'node:events'
import { createServer } from 'node:http'
import sirv from 'sirv'

const server = createServer(sirv(process.argv[2], { dev: true, etag: true }))
/** @param {number} port */
const listen = (port) => once(server.listen(port, '127.0.0.1'), 'listening')

if (process.env.PORT) await listen(Number(process.env.PORT))
else await listen(8080).catch(() => listen(0))

const { port } = /** @type {import('node:net').AddressInfo} */ (server.address())
console.log(`The playground is at http://127.0.0.1:${port}/`)
