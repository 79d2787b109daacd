// The entry of viewer.js: a cannon drawn with three.js, and only when something has changed.
import {
  AmbientLight,
  BoxGeometry,
  BufferGeometry,
  DirectionalLight,
  EdgesGeometry,
  Group,
  Line,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  PerspectiveCamera,
  Raycaster,
  Scene,
  SphereGeometry,
  Spherical,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Vector } from "../library";
import { type Block, bounds } from "./blocks";
import { Boxes, type Placed } from "./boxes";
import type { Frame, Setting, Stage } from "./contract";
import { type Piece, shapeOf } from "./shapes";

const FIELD_OF_VIEW = 35;
/** From above, and from a little west of south. */
const FIRST_ANGLES = [0.95, -0.5] as const;
const MARK = "#e6199b";
const PRIMED: Piece[] = [
  { box: [-0.49, 0, -0.49, 0.49, 0.98, 0.49], colour: "#e03a2a" },
  { box: [-0.495, 0.36, -0.495, 0.495, 0.62, 0.495], colour: "#ffffff" },
];

/** Seen through whatever is in front, since a block to change may be buried. */
function marker(centre: Vector3): Group {
  const cube = new BoxGeometry(1.08, 1.08, 1.08);
  const style = { color: MARK, depthTest: false, transparent: true };
  const made = new Group().add(
    new Mesh(cube, new MeshBasicMaterial({ ...style, opacity: 0.35 })),
    new LineSegments(new EdgesGeometry(cube), new LineBasicMaterial(style)),
  );
  made.position.copy(centre);
  made.renderOrder = 1;
  return made;
}

function makeStage({ canvas, cells, marked, path, onTurn, onPick }: Setting): Stage {
  const renderer = new WebGLRenderer({ canvas, alpha: true, antialias: true });
  renderer.setPixelRatio(Math.min(2, devicePixelRatio));
  // A graphics card's numbers are too coarse for the world's coordinates.
  const origin = new Vector3(...(cells[0] ?? path[0] ?? [0, 0, 0]));
  const local = (point: Vector): Vector3 => new Vector3(...point).sub(origin);

  const sun = new DirectionalLight("#ffffff", 1.7);
  sun.position.set(1, 3, 2);
  const blasts = new Group();
  const ball = new SphereGeometry(1.6, 20, 12);
  const fire = new MeshBasicMaterial({
    color: "#ff9d1f",
    transparent: true,
    opacity: 0.55,
    depthTest: false,
  });
  const trail = new BufferGeometry().setFromPoints(path.map((feet) => local(feet)));
  const scene = new Scene().add(
    new AmbientLight("#ffffff", 1.6),
    sun,
    blasts,
    new Line(trail.translate(0, 0.49, 0), new LineBasicMaterial({ color: "#e8590c" })),
  );
  for (const cell of marked) scene.add(marker(local(cell).addScalar(0.5)));
  const solid = new Boxes(scene, origin, false);
  const clear = new Boxes(scene, origin, true);

  const camera = new PerspectiveCamera(FIELD_OF_VIEW);
  const controls = new OrbitControls(camera, canvas);
  controls.minDistance = 2;

  let pending = 0;
  const draw = (): void => {
    pending ||= requestAnimationFrame(() => {
      pending = 0;
      const distance = controls.getDistance();
      camera.near = distance / 50;
      camera.far = distance * 50;
      camera.updateProjectionMatrix();
      renderer.render(scene, camera);
      onTurn(controls.getAzimuthalAngle());
    });
  };
  controls.addEventListener("change", draw);
  canvas.addEventListener("webglcontextrestored", draw);

  const fit = (): void => {
    const { clientWidth, clientHeight } = canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    renderer.setSize(clientWidth, clientHeight, false);
    camera.aspect = clientWidth / clientHeight;
    draw();
  };
  const resizes = new ResizeObserver(fit);
  resizes.observe(canvas);
  fit();

  // The wheel scrolls the page until the picture has been chosen.
  controls.enableZoom = false;
  const pressedAt = new Vector2();
  canvas.addEventListener("focus", () => Object.assign(controls, { enableZoom: true }));
  canvas.addEventListener("blur", () => Object.assign(controls, { enableZoom: false }));
  canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
    canvas.focus({ preventScroll: true });
    pressedAt.set(offsetX, offsetY);
  });
  canvas.addEventListener("click", ({ offsetX: x, offsetY: y }) => {
    if (pressedAt.distanceTo(new Vector2(x, y)) > 4) return;
    const ray = new Raycaster();
    const { clientWidth, clientHeight } = canvas;
    ray.setFromCamera(new Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight), camera);
    onPick(solid.pick(ray) ?? clear.pick(ray));
  });

  const place = (orbit: Spherical): void => {
    camera.position.setFromSpherical(orbit.makeSafe()).add(controls.target);
    controls.update();
  };
  const shapes = new WeakMap<Block, Piece[]>();
  return {
    show(frame: Frame): void {
      const placed = frame.blocks.flatMap((block) => {
        const shape = shapes.get(block) ?? shapeOf(block);
        shapes.set(block, shape);
        return shape.map((piece): Placed => [block, piece]);
      });
      for (const at of frame.entities)
        for (const piece of PRIMED) placed.push([{ at, block: "tnt" }, piece]);
      solid.fill(placed.filter(([, piece]) => !piece.isClear));
      clear.fill(placed.filter(([, piece]) => piece.isClear));
      blasts.clear();
      for (const centre of frame.blasts) {
        const blast = new Mesh(ball, fire);
        blast.position.copy(local(centre));
        blasts.add(blast);
      }
      draw();
    },
    look(at): void {
      const near = cells.length > 0 ? [...cells, ...marked] : path.slice(0, 2);
      const points = at === "flight" ? [...near, ...path] : near;
      const [low, high] = bounds(points);
      const middle = local(low).lerp(local(high), 0.5);
      controls.target.copy(middle).addScalar(0.5);
      place(new Spherical(10, ...FIRST_ANGLES));
      // Backs away until every cell is in the picture.
      const toCamera = camera.quaternion.clone().invert();
      const slope = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2)) * 0.92;
      const distance = points.reduce((most, point) => {
        const { x, y, z } = local(point).sub(middle).applyQuaternion(toCamera);
        const reach = Math.max((Math.abs(x) + 1) / camera.aspect, Math.abs(y) + 1);
        return Math.max(most, z + reach / slope);
      }, 8);
      place(new Spherical(distance, ...FIRST_ANGLES));
    },
    move(around, down, distance): void {
      const { radius, phi, theta } = new Spherical().setFromVector3(
        camera.position.clone().sub(controls.target),
      );
      place(new Spherical(radius * distance, phi + down, theta + around));
    },
    // Losing the context frees all that was sent to it.
    dispose(): void {
      cancelAnimationFrame(pending);
      resizes.disconnect();
      controls.dispose();
      renderer.dispose();
      renderer.forceContextLoss();
    },
  };
}

window.tntsolveStage = makeStage;
