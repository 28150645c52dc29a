// How paths and marks are drawn. Each has its times, so the GPU knows what is past and what is to come.

/** Times are counted from the run's first tick, to stay within a float. */
const SHARED_SHADER = `
  uniform float now, recent, whole, showsOld, strength;
  uniform vec2 chosen, screen;
  varying vec3 colour;
  varying float focus, isOld;
  float presence(float time) {
    float age = now - time;
    if (whole > .5 || focus > 1.) return age < -.001 ? .34 : .9;
    return age < -.001 ? 0. : max(1. - age / recent, 0.);
  }`;

const SHARED_VERTEX = `${SHARED_SHADER}
  attribute vec3 tint;
  attribute vec2 owner; // Its path, and whether it is the old run's.
  void introduce() {
    colour = tint;
    isOld = owner.y;
    focus = chosen.x < -1. ? 1. : owner.x == chosen.x || owner.x == chosen.y ? 1.2 : ${IS_CROWDED ? 0.15 : 0.7};
    focus *= isOld > .5 ? showsOld : 1.;
  }
  // A little toward the eye, so that what lies on a surface is not cut by it.
  vec4 seen(vec3 point) {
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
      introduce();
      vec4 a = seen(from.xyz), b = seen(to.xyz);
      bool isStale = whole < .5 && focus <= 1. && (from.w > now || to.w < now - recent);
      if (isStale || focus == 0. || (a.z > -near && b.z > -near)) {
        gl_Position = vec4(2., 2., 2., 1.);
        return;
      }
      // It is cut where it passes behind the eye.
      float cut = (-near - a.z) / (b.z - a.z);
      vec2 shares = vec2(a.z > -near ? cut : 0., b.z > -near ? cut : 1.);
      vec4 start = projectionMatrix * mix(a, b, shares.x), end = projectionMatrix * mix(a, b, shares.y);
      vec2 way = normalize((end.xy / end.w - start.xy / start.w) * screen + 1e-6);
      float share = mix(shares.x, shares.y, position.x);
      time = mix(from.w, to.w, share);
      along = mix(travelled.x, travelled.y, share);
      across = position.y;
      gl_Position = mix(start, end, position.x);
      gl_Position.xy += vec2(-way.y, way.x) * across * (focus > 1. ? 3.9 : 2.8) / screen * gl_Position.w;
    }`,
  fragmentShader: `${SHARED_SHADER}
    uniform float dash;
    varying float time, across, along;
    void main() {
      float gap = isOld > .5 && fract(along / dash) > .55 ? 0. : 1.;
      float shown = max(presence(time), focus > 1. ? .5 : 0.);
      gl_FragColor = vec4(colour, shown * min(focus, 1.) * strength * gap * (1. - smoothstep(.4, 1., abs(across))));
    }`,
};

const MARK_SHADERS = {
  vertexShader: `${SHARED_VERTEX}
    attribute vec4 look; // A shape, pixels across, a radius in the world, and a time.
    uniform float pixelRatio;
    varying float shape, shown, pixels;
    void main() {
      introduce();
      shape = look.x;
      shown = presence(look.w) * min(focus, 1.) * strength;
      gl_Position = shown > 0. ? projectionMatrix * seen(position) : vec4(2., 2., 2., 1.);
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
