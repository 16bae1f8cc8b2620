import { crash, type Call, type Reply, type Spawn, type Thread } from './messages.js'

/** Runs calls one after another in a worker, which it replaces after a crash or a timeout. */
export class Lane {
  private thread?: Thread
  private started = false
  private timer?: ReturnType<typeof setTimeout>
  private readonly queue: { call: Call; resolve(reply: Reply): void }[] = []

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly spawn: Spawn,
    private readonly timeout: number,
  ) {
    // Spawned early, so that its script is fetched while the page loads.
    this.ensureThread().unref?.()
  }

  /** Never rejects: a failure is a Reply with an error. */
  call(call: Call) {
    return new Promise<Reply>((resolve) => {
      if (this.queue.push({ call, resolve }) === 1) this.sendNext()
    })
  }

  /** Ends the running call, if there is one, together with its worker. */
  interrupt() {
    if (this.queue.length > 0) this.finish(crash('interrupted'))
  }

  /** Ends the worker and fails every waiting call. */
  close() {
    for (const { resolve } of this.queue.splice(0)) resolve(crash('the compiler was closed'))
    this.finish(crash(''))
  }

  private ensureThread() {
    if (this.thread) return this.thread
    const thread: Thread = this.spawn((reply) => {
      if (thread === this.thread) this.finish(reply)
    })
    this.started = false
    return (this.thread = thread)
  }

  private sendNext() {
    const next = this.queue[0]
    if (!next) return this.thread?.unref?.()
    const thread = this.ensureThread()
    thread.ref?.()
    if (!this.started) thread.postMessage(this.module)
    this.started = true
    thread.postMessage(next.call)
    this.timer = setTimeout(() => this.finish(crash(`no answer within ${this.timeout / 1000} s`)), this.timeout)
  }

  private finish(reply: Reply) {
    clearTimeout(this.timer)
    if (reply.crashed) {
      this.thread?.terminate()
      this.thread = undefined
    }
    this.queue.shift()?.resolve(reply)
    this.sendNext()
  }
}
