import type { Emit } from './host.js'

/** Well past the largest source that Go accepts, so it still sees that a cut file is too large. */
const mostBytes = 8 << 20

/** Emits the files that are chosen in a dialog or dropped anywhere on the page. */
export function acceptFiles(emit: Emit) {
  async function open(file: File | undefined) {
    if (!file) return
    try {
      emit('file', file.name, new Uint8Array(await file.slice(0, mostBytes).arrayBuffer()))
    } catch {
      emit('unreadable', file.name)
    }
  }
  const input = Object.assign(document.createElement('input'), { type: 'file', id: 'file', hidden: true })
  document.body.append(input)
  input.onchange = () => open(input.files?.[0]).then(() => (input.value = ''))

  function intercept(event: DragEvent) {
    if (!event.dataTransfer?.types.includes('Files')) return
    event.preventDefault()
    event.stopPropagation()
    if (event.type === 'drop') void open(event.dataTransfer.files[0])
  }
  // Captured, or the editor would insert the file at the pointer.
  addEventListener('dragover', intercept, true)
  addEventListener('drop', intercept, true)
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>) {
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
