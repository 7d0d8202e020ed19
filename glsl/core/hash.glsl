// Random numbers from integers, which every driver agrees on. Those made with sin() differ.

uint hash(uint bits) {
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return bits ^ (bits >> 16u);
}

// Four numbers from 0 to 1.
vec4 random4(ivec3 key) {
    uvec3 spread = uvec3(key) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    uint bits = hash(spread.x ^ spread.y ^ spread.z ^ 0x5bd1e995u);
    return vec4(ivec4((uvec4(bits) >> uvec4(0u, 8u, 16u, 24u)) & 255u)) / 256.0;
}
