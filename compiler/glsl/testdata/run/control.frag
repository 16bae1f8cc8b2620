#version 330
// Control flow: switches, jumps, short circuits and the order of side effects.
#define check(holds) if (!(holds)) failedLine = __LINE__
int failedLine = 0;
uniform int zero = 0, one = 1, two = 2, three = 3;
out vec4 result;

int counter = 0;
bool count(bool b) { counter++; return b; }

int falling(int x) {
    int r = 0;
    switch (x) {
    case 0: r += 1;
    default: r += 10;
    case 1: r += 100; break;
    case 2: case 3: { r += 1000; break; }
    }
    return r;
}

int chained(int x) {
    switch (x) {
    case 0: return 5;
    case 7: default: x += 20; break;
    case 1: x = 9;
    }
    return x;
}

int jumping(int n) {
    int r = 0;
    for (int i = 0; i < n; i++) {
        switch (i) {
        case 0:
            if (n > 2) break;
            r += 1;
        case 1:
            switch (n) {
            case 3: if (r == 0) continue; if (r > 50) break; r += 7;
            }
            r += 10;
            break;
        default:
            r += 1000;
            continue;
        }
        r += i * 100;
    }
    return r;
}

int skipsDeclaration(int x) {
    switch (x) {
    case 0: int y = 4;
    case 1: y = x + 2; x = y;
    }
    return x;
}

void search(int limit, out int found) {
    found = -1;
    for (int i = 0; ; i++) {
        if (i * i > limit) { found = i; return; }
    }
}

void run() {
    check(falling(zero) == 111 && falling(one) == 100 && falling(three) == 1000 && falling(two + 7) == 110);
    check(chained(zero) == 5 && chained(one) == 9 && chained(two) == 22 && chained(three + 4) == 27);
    check(jumping(two) == 121);
    check(jumping(three) == 1000);
    check(skipsDeclaration(one) == 3 && skipsDeclaration(zero) == 2);

    check(!(count(zero == 1) && count(true)) && counter == 1);
    check((count(one == 1) || count(true)) && counter == 2);
    check((count(one == 1) ^^ count(false)) && counter == 4);
    int a = one, b = two;
    int c = a < b ? a++ : b++;
    check(a == 2 && b == 2 && c == 1);
    c = (a += 5, a * 2);
    check(c == 14);

    int turns = 0, sum = 0;
    do {
        if (++turns == 2) continue;
        sum += turns;
    } while (turns < three + 1);
    check(turns == 4 && sum == 8);
    while (bool more = turns-- > two) sum += int(more);
    check(turns == 1 && sum == 10);

    search(three * 3, c);
    check(c == 4);
    result = vec4(failedLine, 0, 0, 1);
}

void main() {
    result = vec4(-1);
    if (zero == 0) { run(); return; }
    result = vec4(-2);
}
