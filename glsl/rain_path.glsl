// How far to the side a drop is, when it has slid the share `along` of its way.
float wiggle_at(vec3 wiggle, float along) {
    float angle = wiggle.y + wiggle.z * along;
    return wiggle.x * (0.7 * sin(angle) + 0.3 * sin(2.7 * angle));
}
