// The site's embed.js, which shows the playground that it was served beside.
import { defineElement } from './element.js'

const script = document.currentScript ?? document.querySelector('script[src$="embed.js"]')
defineElement(new URL('index.html', (script as HTMLScriptElement).src))
