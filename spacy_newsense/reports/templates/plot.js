// A word's uses on a plane. The second corpus of a comparison has rings, and the first has dots.

function drawPlot(finding, svg, caption) {
  const dots = [
    ...finding.known_points.map((point) => ({ point, hue: "hue-known" })),
    ...finding.sections.flatMap(({ sides, hue }) =>
      sides.flatMap(({ examples }, side) =>
        examples.map((use) => ({ point: use.point, hue: side ? `${hue} ring` : hue, use })),
      ),
    ),
  ];
  const scale = (axis, length) => {
    const values = dots.map((dot) => dot.point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return (point) => 12 + (length - 24) * (high > low ? (point[axis] - low) / (high - low) : 0.5);
  };
  const [x, y] = [scale(0, svg.viewBox.baseVal.width), scale(1, svg.viewBox.baseVal.height)];
  for (const { point, hue, use } of dots) {
    const circle = document.createElementNS(svg.namespaceURI, "circle");
    const attributes = { cx: x(point), cy: y(point), r: use ? 4 : 2.8, class: hue };
    Object.entries(attributes).forEach(([name, value]) => circle.setAttribute(name, value));
    if (use) {
      const left = [...use.left].slice(-12).join("");
      circle.onpointerenter = () => caption.replaceChildren(left, element("b", {}, use.word), use.right);
    }
    svg.append(circle);
  }
}
