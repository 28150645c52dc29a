// The 3D view: its cameras, and clicks in it.

/** @type {Record<string, THREE.Vector3>} The direction from the action toward the eye. */
const VIEWPOINTS = {
  orbit: new THREE.Vector3(-0.62, 0.5, 0.85).normalize(),
  top: new THREE.Vector3(0, 1, 0),
  side: new THREE.Vector3(0, 0, 1),
};

class Stage {
  renderer = new THREE.WebGLRenderer({ antialias: !IS_CROWDED, alpha: true });
  bodies = new Bodies();
  oldBodies = new OldBodies();
  paths = new Paths();
  overlays = new Overlays(this.bodies);
  scene = new THREE.Scene().add(
    this.bodies.group,
    this.oldBodies.group,
    this.paths.group,
    this.overlays.group,
  );
  size = new THREE.Vector2(1, 1);
  /** @type {THREE.PerspectiveCamera | THREE.OrthographicCamera} */
  camera = new THREE.PerspectiveCamera();
  /** @type {THREE.OrbitControls | null} */
  controls = null;
  /** Until the user moves the camera, it refits the action whenever the stage changes size. */
  isMoved = false;
  isXrayByDefault = false;

  constructor() {
    this.renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
    const sun = new THREE.DirectionalLight("#ffffff", 0.55 * Math.PI);
    sun.position.set(-0.45, 0.8, 0.25);
    this.scene.add(sun, new THREE.HemisphereLight("#dfe8ff", "#3a4050", 0.7 * Math.PI));
    const canvas = this.renderer.domElement;
    byId("stage").prepend(canvas);
    this.resize();
    new ResizeObserver(() => this.resize()).observe(byId("stage"));
    let pressed = new THREE.Vector3();
    /** @param {MouseEvent} event */
    const placeOf = (event) => new THREE.Vector3(event.offsetX, event.offsetY, 0);
    canvas.addEventListener("pointerdown", (event) => (pressed = placeOf(event)));
    canvas.addEventListener("click", (event) => {
      if (placeOf(event).distanceTo(pressed) < 4) {
        change({ path: this.paths.pick(placeOf(event), this.toScreen), event: null });
      }
    });
  }

  /**
   * Converts a point to pixels, in place. Its z is within ±1 if it is in front of the eye.
   * @param {THREE.Vector3} point
   */
  toScreen = (point) => {
    const { x, y, z } = point.project(this.camera);
    return point.set(((1 + x) * this.size.x) / 2, ((1 - y) * this.size.y) / 2, z);
  };

  resize() {
    const { clientWidth, clientHeight } = byId("stage");
    this.size.set(Math.max(clientWidth, 1), Math.max(clientHeight, 1));
    this.renderer.setPixelRatio((this.paths.uniforms.pixelRatio.value = devicePixelRatio));
    this.renderer.setSize(this.size.x, this.size.y);
    if (!this.isMoved && this.controls !== null) {
      this.frame();
    }
    change();
  }

  /** Frames the chosen event, or else the chosen projectile's path, or else all the action. */
  frameChoice() {
    const box = new THREE.Box3();
    const at = chosenEvent()?.at;
    if (at) {
      box.expandByPoint(onStage(at)).expandByScalar(FOCUS_SIZE / 12);
    } else if (view.path !== null) {
      samplePath(run.paths[view.path], 8, (_time, state) => box.expandByPoint(onStage(state)));
      box.expandByScalar(FOCUS_SIZE / 50);
    }
    this.frame(box.isEmpty() ? undefined : box);
    change({ hasCameraMoved: true });
  }

  /**
   * Returns the point that the camera looks at, and then its position, or its zoom in a flat view.
   * The points are in the scenario's coordinates, so they mean the same after the scenario changes.
   */
  cameraInLink() {
    const points = [this.controls?.target ?? new THREE.Vector3(), this.camera.position];
    const scale = 10 ** Math.ceil(5 - Math.log10(points[0].distanceTo(points[1])));
    const [target, eye] = points.map((point) =>
      point
        .clone()
        .applyMatrix4(FROM_STAGE)
        .toArray()
        .map((part) => Math.round(part * scale) / scale),
    );
    return [...target, ...(view.from === "orbit" ? eye : [+this.camera.zoom.toPrecision(6)])];
  }

  /** @param {number[]} numbers What `cameraInLink` returned. */
  restoreCamera(numbers) {
    const { camera, controls } = this;
    const isFlat = view.from !== "orbit";
    if (controls === null || numbers.length !== (isFlat ? 4 : 6) || (isFlat && numbers[3] <= 0)) {
      return;
    }
    const target = onStage(numbers);
    if (isFlat) {
      camera.position.sub(controls.target).add(target);
      camera.zoom = numbers[3];
    } else {
      onStage(numbers.slice(3), camera.position);
    }
    controls.target = target;
    controls.update();
    this.isMoved = true;
  }

  frame(box = STAGE_FOCUS) {
    const isFlat = view.from !== "orbit";
    const camera = isFlat
      ? new THREE.OrthographicCamera(-1, 1, 1, -1)
      : new THREE.PerspectiveCamera(35);
    const centre = box.getCenter(new THREE.Vector3());
    camera.up.fromArray(view.from === "top" ? [0, 0, -1] : [0, 1, 0]);
    camera.position.copy(VIEWPOINTS[view.from]);
    camera.lookAt(0, 0, 0);

    const aspect = this.size.x / this.size.y;
    const slope = Math.tan(THREE.MathUtils.degToRad(35 / 2));
    const toCamera = camera.quaternion.clone().invert();
    let [halfHeight, distance] = [0, 0];
    for (let corner = 0; corner < 8; ++corner) {
      const [x, y, z] = [1, 2, 4].map((bit) => (corner & bit ? box.max : box.min));
      const seen = new THREE.Vector3(x.x, y.y, z.z).sub(centre).applyQuaternion(toCamera);
      const needs = 1.06 * Math.max(Math.abs(seen.x) / aspect, Math.abs(seen.y));
      halfHeight = Math.max(halfHeight, needs);
      distance = Math.max(distance, seen.z + needs / slope);
    }
    camera.zoom = isFlat ? 1 / halfHeight : 1;
    camera.position.multiplyScalar(isFlat ? 4 * FOCUS_SIZE : distance).add(centre);
    this.camera = camera;

    this.controls?.dispose();
    const controls = new THREE.OrbitControls(camera, this.renderer.domElement);
    controls.target = centre;
    controls.enableRotate = !isFlat;
    if (isFlat) {
      controls.mouseButtons.LEFT = THREE.MOUSE.PAN;
    }
    controls.update();
    this.isMoved = box !== STAGE_FOCUS;
    controls.addEventListener("change", () => {
      this.isMoved = true;
      change({ hasCameraMoved: true });
    });
    this.controls = controls;
    change();
  }

  /** Whether static solids hide nearly all of a sample of the events. */
  isHidden() {
    const { marked } = this.paths;
    const sample = marked.filter((_event, i) => i % Math.ceil(marked.length / 8) === 0);
    const hidden = sample.filter(({ at }) => {
      const eye = this.camera.position;
      const offset = onStage(at ?? []).sub(eye);
      const ray = new THREE.Raycaster(eye, offset.clone().normalize(), 0, 0.99 * offset.length());
      return ray.intersectObject(this.bodies.still).length > 0;
    });
    return hidden.length > 0.8 * sample.length;
  }

  /** @param {Partial<View>} changes */
  paint(changes) {
    if (changes.from !== undefined) {
      this.frame();
      // Nearer solids would hide the action from the top or the side, or from outside a room.
      this.isXrayByDefault = view.from !== "orbit" || this.isHidden();
      view.xray = changes.xray ?? this.isXrayByDefault;
    }
    if (changes.camera !== undefined) {
      this.restoreCamera(changes.camera);
    }
    const { camera, size } = this;
    const distance = camera.position.distanceTo(this.controls?.target ?? new THREE.Vector3());
    const aspect = size.x / size.y;
    const isFlat = view.from !== "orbit";
    Object.assign(camera, {
      aspect,
      left: -aspect,
      right: aspect,
      near: distance / 200,
      far: distance + 20 * FOCUS_SIZE,
    });
    camera.updateProjectionMatrix();
    const { uniforms } = this.paths;
    uniforms.screen.value.copy(size);
    uniforms.near.value = camera.near;
    uniforms.dash.value = 2 ** Math.round(Math.log2((isFlat ? 3 / camera.zoom : distance) / 80));
    this.bodies.paint();
    this.oldBodies.paint();
    this.paths.paint(changes);
    this.overlays.paint(camera);
    this.renderer.render(this.scene, camera);
    this.bodies.paintLabels(this.toScreen);
    this.overlays.paintLabels(this.toScreen);
  }
}
