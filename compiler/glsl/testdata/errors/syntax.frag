#version 120
uniform float a
uniform float b; //! expected ";", found "uniform"
float half; //! reserved word
void main() {
    float x = (a + ; //! expected an expression, found ";"
    for (int i = 0; i < ; i++) { x = 1.0; } //! expected an expression
    if (x > 0.0 { x = 2.0; } else { x = 3.0; } //! expected ")"
    x = 1.0 @ 2.0; //! the character "@"
    x = 1.2e; //! is not a number
    gl_FragColor = vec4(1 << 2); //! "<<" needs GLSL 1.30
    gl_FragColor = 1.0; //! cannot assign float to vec4
}
