// The camera of the page of traces. It has no perspective, so that distances can be compared.

/** A box around points, which passes over those that are not finite. */
class Extent {
  low = [Infinity, Infinity, Infinity];
  high = [-Infinity, -Infinity, -Infinity];

  /** @param {ArrayLike<number>} points Three numbers for each point. */
  add(points) {
    for (let i = 0; i < points.length; ++i) {
      if (Math.abs(points[i]) < 1e150) {
        this.low[i % 3] = Math.min(this.low[i % 3], points[i]);
        this.high[i % 3] = Math.max(this.high[i % 3], points[i]);
      }
    }
    return this;
  }

  isEmpty = () => this.low.some((low, axis) => low > this.high[axis]);
  size = () => this.low.map((low, axis) => this.high[axis] - low);
  centre = () => this.low.map((low, axis) => (this.high[axis] + low) / 2);
}

const WORLD = new Extent();
entities.forEach(({ paths }) => paths.forEach(({ points }) => WORLD.add(points)));
traceEvents.forEach(({ position }) => WORLD.add(position?.map(numberOf) ?? []));

/** Returns the plane in which things move the most. */
function widestPlane() {
  const [x, y, z] = WORLD.size();
  return z <= Math.min(x, y) ? "front" : y <= x ? "top" : "side";
}

class Camera {
  right = [1, 0, 0];
  down = [0, -1, 0];
  centre = [0, 0, 0];
  /** The pixels in one unit. */
  scale = 1;
  width = 1;
  height = 1;
  yaw = 0.6;
  pitch = 0.5;

  /** Sets the axes from the view. An orbit turns about Y, or about Z if the world is flatter so. */
  aim() {
    const [sy, cy, sp, cp] = [this.yaw, this.pitch].flatMap((a) => [Math.sin(a), Math.cos(a)]);
    const [, y, z] = WORLD.size();
    // prettier-ignore
    const [right, down] = {
      front: [[1, 0, 0], [0, -1, 0]],
      top: [[1, 0, 0], [0, 0, 1]],
      side: [[0, 0, 1], [0, -1, 0]],
      orbit: z < y
        ? [[cy, -sy, 0], [-sy * sp, -cy * sp, -cp]]
        : [[cy, 0, sy], [-sy * sp, -cp, cy * sp]],
    }[view.from];
    this.right = right;
    this.down = down.map((part) => (view.isFlipped ? -part : part));
  }

  /** @param {Extent} extent */
  frame(extent) {
    const size = extent.size();
    /** @param {number[]} axis */
    const along = (axis) => axis.reduce((sum, part, i) => sum + Math.abs(part) * size[i], 0);
    const scale = Math.min(this.width / along(this.right), this.height / along(this.down));
    this.scale = Number.isFinite(scale) ? 0.82 * scale : this.scale;
    this.centre = extent.centre();
  }

  /** @param {number[]} axis @param {ArrayLike<number>} points @param {number} at */
  offset(axis, points, at) {
    const { centre } = this;
    return (
      this.scale *
      (axis[0] * (points[at] - centre[0]) +
        axis[1] * (points[at + 1] - centre[1]) +
        axis[2] * (points[at + 2] - centre[2]))
    );
  }

  /** @param {ArrayLike<number>} points */
  x(points, at = 0) {
    return this.width / 2 + this.offset(this.right, points, at);
  }

  /** @param {ArrayLike<number>} points */
  y(points, at = 0) {
    return this.height / 2 + this.offset(this.down, points, at);
  }

  /** @param {number} x @param {number} y */
  pan(x, y) {
    const { right, down, scale } = this;
    this.centre = this.centre.map((part, i) => part - (right[i] * x + down[i] * y) / scale);
  }

  /** @param {number} x @param {number} y */
  turn(x, y) {
    this.yaw += x / 200;
    this.pitch = clamp(this.pitch + y / 200, -Math.PI / 2, Math.PI / 2);
    this.aim();
  }

  /**
   * Zooms, and keeps what is at a pixel there.
   * @param {number} factor
   * @param {number} x
   * @param {number} y
   */
  zoom(factor, x, y) {
    this.pan(this.width / 2 - x, this.height / 2 - y);
    this.scale *= factor;
    this.pan(x - this.width / 2, y - this.height / 2);
  }

  /** Returns the centre, the scale and the two angles of an orbit. */
  inLink() {
    return [...this.centre, this.scale, this.yaw, this.pitch];
  }

  /** @param {number[]} numbers What `inLink` returned. */
  restore([x, y, z, scale, yaw, pitch]) {
    Object.assign(this, { centre: [x, y, z], scale, yaw, pitch }).aim();
  }

  /** Returns text such as "x → y ↑" if the view is along an axis. */
  describeAxes() {
    const [right, down] = [this.right, this.down].map((axis) => axis.findIndex((part) => part));
    const arrow = this.down[down] > 0 ? "↓" : "↑";
    return view.from === "orbit" ? "" : `${"xyz"[right]} →  ${"xyz"[down]} ${arrow}`;
  }
}
