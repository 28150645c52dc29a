// The build bundles this file as the global THREE, since a page in one file cannot import modules.
export * from "three";
export { OrbitControls } from "three/addons/controls/OrbitControls.js";
