// `import 'slotwise/element'` defines <slotwise-playground>. It shows the single-file
// playground, which a bundler copies as one asset.
import { defineElement } from './element.js'

// Frameworks also import their pages' modules on the server.
if (typeof customElements !== 'undefined') defineElement(new URL('./slotwise.html', import.meta.url))
