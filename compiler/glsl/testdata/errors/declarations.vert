#version 300 es
attribute vec4 old; //! has no "attribute"
in bool flag; //! cannot be bool
out int count; //! must be "flat"
layout(location = 1) in mat2 first;
layout(location = 2) in vec4 second; //! overlaps "first" at location 2
layout(locaton = 1) in vec4 third; //! did you mean "location"?
uniform float scale = 1.0; //! initialising a uniform is not part of GLSL ES 3.00
const float twice = 2.0 * third.x; //! must be a constant expression
uniform sampler3D volume; //! has no default precision
float sizes[0]; //! must be at least 1
uniform Light { vec3 Light; }; //! already declared
vec5 wide; //! unknown type "vec5"
float sin(int x) { return 0.0; } //! does not allow redefining
float nothing() { } //! has no return statement
void ping(); void pong() { ping(); } //! recursion
void ping() { pong(); }
void main() {
    float x = 1; //! write 1.0 for 1
    float x; //! already declared
    gl_FragColor = vec4(x); //! does not exist in a vertex shader
    x = dFdx(x); //! dFdx(float) does not exist in a vertex shader
    break; //! within a loop or a switch
    gl_Position = wide;
}
