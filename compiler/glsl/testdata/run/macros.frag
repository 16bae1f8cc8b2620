#version 330
// The preprocessor.
#define check(holds) if (!(holds)) failedLine = __LINE__
int failedLine = 0;
#define JOIN(a, b) a ## b
#define TWICE(f, x) f(f(x))
#define PLUS_ONE(x) ((x) + 1)
#define APPLY PLUS_ONE
#define NOTHING
#define SELF SELF
#define FIRST(a, b) a
#if defined NOTHING && !defined(ABSENT) && (1 << 3) % 5 == 3 && -1 < 0
#  if 0
#    error not this /* one
#    endif */
#    unknown ' $
#  elif __VERSION__ == 330
#    define CHOSEN 1
#  else
#    define CHOSEN 2
#  endif
#else
#endif
#if 0
// /*
/* */ #else
#define COMMENTED 3
#endif
out vec4 result;

void main() {
    int JOIN(na, me) = 12, SELF = 4, PLUS_ONE = 5;
    check(name == 12 && SELF == 4 && PLUS_ONE == 5);
    check(TWICE(PLUS_ONE, PLUS_ONE(0)) == 3 && APPLY(6) == 7);
    name JOIN(+, =) FIRST((1, 2),
        ignored) NOTHING;
    check(name == 14 && CHOSEN == 1 && COMMENTED == 3);
    check(010 == 8 && 0x1F == 31 && 1e1 == 10. && .5f == 5E-1);
    result = vec4(failedLine, 0, 0, 1);
}
