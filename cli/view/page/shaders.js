// The shaders for paths and markers. Each vertex has a time, so the GPU can fade it by its age.

/** Times are counted from the run's first tick, so that a float holds them precisely. */
const SHARED_SHADER = `
  uniform float now, recent, whole, showsOld, strength;
  uniform vec2 chosen, screen;
  varying vec3 colour;
  varying float focus, isOld;
  float opacityAt(float time) {
    float age = now - time;
    if (whole > .5 || focus > 1.) return age < -.001 ? .34 : .9;
    return age < -.001 ? 0. : max(1. - age / recent, 0.);
  }`;

const SHARED_VERTEX = `${SHARED_SHADER}
  attribute vec3 tint;
  attribute vec2 owner; // The index of the path, and whether it belongs to the old run.
  void setVaryings() {
    colour = tint;
    isOld = owner.y;
    focus = chosen.x < -1. ? 1. : owner.x == chosen.x || owner.x == chosen.y ? 1.2 : ${IS_CROWDED ? 0.15 : 0.7};
    focus *= isOld > .5 ? showsOld : 1.;
  }
  // Moves a point slightly toward the eye, so that a surface does not hide what lies on it.
  vec4 toEye(vec3 point) {
    vec4 eye = modelViewMatrix * vec4(point, 1.);
    bool isFlat = projectionMatrix[3][3] > .5;
    return isFlat ? eye + vec4(0., 0., .01 / projectionMatrix[1][1], 0.) : vec4(eye.xyz * .996, 1.);
  }`;

const LINE_SHADERS = {
  vertexShader: `${SHARED_VERTEX}
    attribute vec4 from, to; // A point and a time.
    attribute vec2 travelled;
    uniform float near;
    varying float time, across, along;
    void main() {
      setVaryings();
      vec4 a = toEye(from.xyz), b = toEye(to.xyz);
      bool isStale = whole < .5 && focus <= 1. && (from.w > now || to.w < now - recent);
      if (isStale || focus == 0. || (a.z > -near && b.z > -near)) {
        gl_Position = vec4(2., 2., 2., 1.);
        return;
      }
      // Clip the line where it passes behind the eye.
      float cut = (-near - a.z) / (b.z - a.z);
      vec2 fractions = vec2(a.z > -near ? cut : 0., b.z > -near ? cut : 1.);
      vec4 start = projectionMatrix * mix(a, b, fractions.x), end = projectionMatrix * mix(a, b, fractions.y);
      vec2 way = normalize((end.xy / end.w - start.xy / start.w) * screen + 1e-6);
      float fraction = mix(fractions.x, fractions.y, position.x);
      time = mix(from.w, to.w, fraction);
      along = mix(travelled.x, travelled.y, fraction);
      across = position.y;
      gl_Position = mix(start, end, position.x);
      gl_Position.xy += vec2(-way.y, way.x) * across * (focus > 1. ? 3.9 : 2.8) / screen * gl_Position.w;
    }`,
  fragmentShader: `${SHARED_SHADER}
    uniform float dash;
    varying float time, across, along;
    void main() {
      float gap = isOld > .5 && fract(along / dash) > .55 ? 0. : 1.;
      float shown = max(opacityAt(time), focus > 1. ? .5 : 0.);
      gl_FragColor = vec4(colour, shown * min(focus, 1.) * strength * gap * (1. - smoothstep(.4, 1., abs(across))));
    }`,
};

const MARK_SHADERS = {
  vertexShader: `${SHARED_VERTEX}
    attribute vec4 look; // A shape, pixels across, a radius in the world, and a time.
    uniform float pixelRatio;
    varying float shape, shown, pixels;
    void main() {
      setVaryings();
      shape = look.x;
      shown = opacityAt(look.w) * min(focus, 1.) * strength;
      gl_Position = shown > 0. ? projectionMatrix * toEye(position) : vec4(2., 2., 2., 1.);
      pixels = max(look.y, look.z * projectionMatrix[1][1] * screen.y / gl_Position.w);
      gl_PointSize = pixels * pixelRatio;
    }`,
  fragmentShader: `
    varying vec3 colour;
    varying float shape, shown, pixels;
    void main() {
      vec2 p = abs(gl_PointCoord * 2. - 1.);
      float outside = shape < .5 ? length(p) - .9
                    : shape < 1.5 ? abs(length(p) - .72) - 1.8 / pixels
                    : shape < 2.5 ? max(p.x, p.y) - .7
                    : shape < 3.5 ? (p.x + p.y - .95) * .7
                    : max(abs(p.x - p.y) * .7 - .14, length(p) - .95);
      gl_FragColor = vec4(colour, shown * clamp(.5 - outside * pixels * .5, 0., 1.));
    }`,
};
