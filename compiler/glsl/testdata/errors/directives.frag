#version 300 es
#define A 1
#define A 2 //! already defined differently
#define GL_MINE 1 //! reserved
#defin B //! did you mean "define"?
#if MISSING //! "MISSING" is not defined
#endif
#if 1 / 0 //! division by zero
#else
#else //! #else after #else
#endif
#endif //! without #if
#extension GL_EXT_frag_depth enable //! #extension name : behavior
#ifdef A //! has no #endif
