/** The chips. */
export type TargetName = 'r600' | 'r700' | 'evergreen' | 'cayman' | 'a630' | 'v3d42' | 'v3d71' | 'nv50'
export type Language = 'glsl' | 'ir' | 'spirv' | 'shader_test'
export type Stage = 'vertex' | 'fragment' | 'compute'

export interface CompilerOptions {
  /** Where slotwise.wasm is, if not beside the package's own files: a URL, or in Node a path. */
  wasm?: string | URL
  /** A call that takes longer, in milliseconds, is stopped and rejects. The default is 60,000. */
  timeout?: number
}

/** A fault of the input. Lines and columns count from 1; 0 means unknown. */
export interface Diagnostic {
  line: number
  column: number
  message: string
}

/** A call either fails by its input's fault, with diagnostics, or has all of its result. */
export type Outcome<T> =
  | ({ ok: true; diagnostics: Diagnostic[] } & T)
  | ({ ok: false; diagnostics: Diagnostic[] } & { [Field in keyof T]?: undefined })

export interface CompileOptions {
  /** Text, or the bytes of a file, such as a SPIR-V module. */
  source: string | Uint8Array
  target: TargetName
  /** Recognised from `name` and the source if left out; so is `stage`. */
  language?: Language
  stage?: Stage
  /** A file name, whose ending may tell the language and the stage. */
  name?: string
  /** One of a SPIR-V module's entry points. */
  entry?: string
  /** Macros for GLSL's preprocessor. */
  defines?: Record<string, string>
  /** Caps the registers, in the unit of `stats.regs`. */
  regs?: number
  /** Optional passes to leave out. */
  disable?: string[]
  colorFormat?: 'rgba8' | 'rgba32f'
  /** Stages ('ir', 'optimized', 'allocated', 'spill-lowered', 'scheduled') and passes whose text goes in `texts`. */
  keep?: string[]
}

/** Static counts, as `slotwise stats` prints them. */
export interface Stats {
  issue: number
  regs: number
  /** Waves or threads, on the chips that report them. */
  threads?: number
  spills: number
  bytes: number
  loops: number
  preamble?: number
  stalls: number
  bound: number
  /** A line of the family's own figures. */
  raw: string
}

export interface Compiled {
  target: TargetName
  language: Language
  stage: Stage
  /** The listing, decoded from `binary`. */
  asm: string
  /** The code as the chip fetches it. */
  binary: Uint8Array
  /** What a driver needs to launch the code; its fields depend on the family. */
  header: object
  stats: Stats
  texts: Record<string, string>
}

type Numbers = number | boolean | string | readonly Numbers[]

/** What `slotwise run --inputs` reads. Whatever is left out has a default. */
export interface Inputs {
  width?: number
  height?: number
  colorFormat?: 'rgba8' | 'rgba32f'
  clear?: readonly number[]
  uniforms?: Record<string, Numbers>
  attributes?: Record<string, Numbers>
  textures?: Record<string, object>
  groups?: readonly number[]
  buffers?: Record<string, Numbers>
}

export interface RunOptions extends Omit<CompileOptions, 'target' | 'keep'> {
  /** 'reference' is the interpreter, on the unoptimised IR. */
  target: TargetName | 'reference'
  /** A vertex shader to go before the fragment shader in `source`. */
  vertexSource?: string
  inputs?: Inputs
}

export interface Ran {
  width?: number
  height?: number
  /** RGBA, bottom row first; null stands for a value that is not finite. */
  pixels?: (number | null)[][]
  /** The outputs of a vertex shader that ran alone. */
  vertices?: Record<string, (number | null)[]>[]
  /** The words of the storage buffer with the lowest binding; `buffers` has them all, if there are several. */
  buffer?: number[]
  buffers?: Record<string, number[]>
  /** The issue slots that ran. */
  executed: number
}

export interface DisassembleOptions {
  binary: Uint8Array
  target: TargetName
  stage?: Stage
  /** From `compile`. Without it, the rules that need a launch header are not checked. */
  header?: object
}

export interface Disassembled {
  asm: string
  stats: Stats
  /** The hardware's rules that the code breaks. */
  violations: string[]
}

export interface Target {
  name: TargetName
  description: string
  maxRegs: number
  compute: boolean
  optionalPasses: string[]
}

/** Calls run one after another in a worker. They reject only on a compiler bug or a timeout. */
export interface Compiler {
  compile(options: CompileOptions): Promise<Outcome<Compiled>>
  /** Draws a full quad, or dispatches a compute shader, on the chip's simulator. */
  run(options: RunOptions): Promise<Outcome<Ran>>
  disassemble(options: DisassembleOptions): Promise<Outcome<Disassembled>>
  targets(): Promise<Target[]>
  /** Frees the worker; a later call starts another. An idle compiler does not keep Node running. */
  close(): void
}
