#version 330
uniform vec3 light;
uniform sampler2D image;
struct Ray { vec3 origin; };
out vec4 color;
void halve(inout float x) { x /= 2.0; }
void main() {
    vec3 v = ligth; //! "ligth" is not declared; did you mean "light"?
    v = ligth * 2.0;
    v = normalise(v); //! unknown function "normalise"; did you mean "normalize"?
    v = light.xy; //! cannot assign vec2 to vec3
    v.xx = vec2(1); //! repeats a component
    v.x = light.w; //! vec3 has no component "w"
    v.xy = light.xg; //! mixes the sets
    light.x = 1.0; //! cannot assign to the uniform "light"
    v = v * mat4(1); //! "*" cannot take vec3 and mat4
    v.x = v.y % 2.0; //! use mod() for floats
    if (v < light) discard; //! use lessThan()
    if (v.x) discard; //! a condition must be bool, not float
    v = Ray(v).orign; //! did you mean "origin"?
    v.x = v[3]; //! index 3 is out of range for vec3
    color = vec4(v); //! vec4 needs 4 components, but is given 3
    color = vec4(v, 1, 2); //! too many arguments
    color = texture(image, v); //! there is no texture(sampler2D, vec3); there is texture(sampler2D, vec2)
    color = textureOffset(image, v.xy, ivec2(v)); //! must be a constant expression
    halve(1.0); //! only a variable
    v.x = fma(v.x, v.y, v.z); //! needs GLSL 4.00 or #extension GL_ARB_gpu_shader5
}
