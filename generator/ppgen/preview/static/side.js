// One face in a frame of its own size. It has a picture and guides only once it has been in view.

import { drawing, element } from "./dom.js";
import { record } from "./store.js";

const MOST_PIXELS = 4000;

// Small type is smoother drawn larger and scaled down than drawn at one pixel to the point.
const density = () => Math.max(devicePixelRatio, 1.5);

export class Side {
  constructor() {
    this.node = element("div", "side");
    this.over = element("div", "over");
  }

  set({ picture, shape, gap }) {
    this.picture = picture;
    this.node.classList.toggle("gap", Boolean(gap));
    if (shape === this.shapeName) return;
    [this.shapeName, this.shape] = [shape, record(shape)];
    for (const name of ["width", "height", "bleed"]) {
      this.node.style.setProperty(`--${name}`, this.shape[name]);
    }
  }

  // The old picture stays until the new one is ready to take its place.
  async draw(cssWidth) {
    if (this.framed !== this.shapeName) this.frame();
    const width = Math.min(MOST_PIXELS, Math.max(16, Math.round(cssWidth * density())));
    const source = this.picture ? `/pictures/${this.picture}-${width}.png` : "";
    if (source === this.source) return;
    this.source = source;
    if (!source) return this.paper.replaceChildren();
    const image = Object.assign(new Image(), { src: source, alt: "", draggable: false });
    try {
      await image.decode();
      if (source === this.source) this.paper.replaceChildren(image);
    } catch {
      if (source === this.source) this.source = null;
    }
  }

  frame() {
    const { width, height, bleed, trim, pieces } = this.shape;
    const [across, down] = [width + 2 * bleed, height + 2 * bleed];
    const share = ([x, y]) => `${(100 * (x + bleed)) / across}% ${(100 * (y + bleed)) / down}%`;
    const waste = `M${-bleed},${-bleed}h${across}v${down}H${-bleed}Z${edgeOf(this.shape)}`;
    const placed = ([name, matrix]) => drawing("g", { transform: `matrix(${matrix})` }, ...guidesOf(record(name)));
    const guides = drawing(
      "svg",
      { viewBox: `${-bleed} ${-bleed} ${across} ${down}`, preserveAspectRatio: "none", "aria-hidden": true },
      ...(pieces?.map(placed) ?? [drawing("path", { class: "waste", d: waste }), ...guidesOf(this.shape)]),
    );
    this.paper ??= element("div", "paper");
    this.paper.style.setProperty("--cut", `polygon(${trim.map(share)})`);
    this.node.replaceChildren(element("div", "shadow", this.paper), guides, this.over);
    this.framed = this.shapeName;
  }

  // A frame around an area in millimeters, or around the whole face, for the `over` layer.
  outline(className, area, label) {
    const { width, height } = this.shape;
    const [x, y, across, down] = area ?? [0, 0, width, height];
    const node = element("div", className, label && element("span", "", label));
    const percent = (length, whole) => `${(100 * length) / whole}%`;
    Object.assign(node.style, { left: percent(x, width), top: percent(y, height) });
    Object.assign(node.style, { width: percent(across, width), height: percent(down, height) });
    return node;
  }
}

const edgeOf = (shape) => `M${shape.trim.join("L")}Z`;

const guidesOf = (shape) =>
  shape
    ? [drawing("path", { class: "trim", d: edgeOf(shape) }), drawing("polygon", { class: "safe", points: shape.safe.join(" ") })]
    : [];
