#version 450
layout(binding = 0) writeonly buffer Out { uint count; float values[]; };
layout(binding = 1) buffer Mixed { writeonly int hidden; int shown; } mixed;
layout(location = 0, component = 2) in vec3 wide; //! cannot start at component 2
layout(location = 1) in vec2 low;
layout(location = 1, component = 2) in vec2 high;
layout(location = 1, component = 3) in float late; //! overlaps "high"
layout(component = 1) in float nowhere; //! need a location
layout(location = 1, index = 1) out vec4 second; //! only location 0
layout(location = 4, index = 1) in vec4 received; //! index is not allowed
void fill(out float x) { x = 1.0; }
void main() {
    values[values.length() - 1] = mixed.shown;
    fill(values[0]);
    mixed.hidden = 1;
    count += 1u; //! cannot read "count", which is writeonly
    values[count] = 1.0; //! cannot read "count"
    atomicAdd(count, 1u); //! cannot read "count"
    mixed.shown = mixed.hidden; //! cannot read "hidden"
}
