// Any number of coloured boxes, drawn in one call.
import {
  BoxGeometry,
  CanvasTexture,
  Color,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
  type Object3D,
  type Raycaster,
  Sphere,
  SRGBColorSpace,
  type Vector3,
} from "three";
import type { Block } from "./blocks";
import type { Piece } from "./shapes";

export type Placed = [block: Block, piece: Piece];

/** A face with a rim, so that blocks in a row can be counted. */
function faceTexture(isClear: boolean): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
  const pen = canvas.getContext("2d");
  if (pen) {
    pen.fillStyle = isClear ? "#ffffff50" : "#ffffff";
    pen.fillRect(0, 0, 64, 64);
    pen.strokeStyle = isClear ? "#c0c0c0b0" : "#b4b4b4";
    pen.lineWidth = 4;
    pen.strokeRect(0, 0, 64, 64);
  }
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}

export class Boxes {
  private readonly geometry = new BoxGeometry().translate(0.5, 0.5, 0.5);
  private readonly material: MeshLambertMaterial;
  private mesh: InstancedMesh;
  private placed: Placed[] = [];

  constructor(
    private readonly parent: Object3D,
    private readonly origin: Vector3,
    isClear: boolean,
  ) {
    const map = faceTexture(isClear);
    this.material = new MeshLambertMaterial({ map, transparent: isClear, depthWrite: !isClear });
    this.mesh = new InstancedMesh(this.geometry, this.material, 0);
  }

  fill(placed: Placed[]): void {
    if (placed.length > this.mesh.instanceMatrix.count) {
      this.mesh.removeFromParent().dispose();
      this.mesh = new InstancedMesh(this.geometry, this.material, 2 * placed.length);
      // Its true bounds would save nothing, and take a pass over every box.
      this.mesh.boundingSphere = new Sphere(undefined, 1e9);
      this.parent.add(this.mesh);
    }
    const { mesh, origin } = this;
    const matrix = new Matrix4();
    const colours = new Map<string, Color>();
    for (const [i, [{ at }, { box, colour }]] of placed.entries()) {
      matrix
        .makeScale(box[3] - box[0], box[4] - box[1], box[5] - box[2])
        .setPosition(
          at[0] - origin.x + box[0],
          at[1] - origin.y + box[1],
          at[2] - origin.z + box[2],
        );
      const parsed = colours.get(colour) ?? new Color(colour);
      colours.set(colour, parsed);
      mesh.setMatrixAt(i, matrix);
      mesh.setColorAt(i, parsed);
    }
    mesh.count = placed.length;
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    this.placed = placed;
  }

  /** The nearest block that the ray meets. */
  pick(ray: Raycaster): Block | undefined {
    return this.placed[ray.intersectObject(this.mesh)[0]?.instanceId ?? -1]?.[0];
  }
}
