// A name that is wider than its place is set smaller, and is broken only if it would get too small to read.

const [SMALLEST, READABLE_PX] = [0.55, 13]; // large letters may shrink by more than that share

function fit(node) {
  node.style.fontSize = "";
  node.style.overflowWrap = "normal";
  if (node.scrollWidth > node.clientWidth) {
    const px = parseFloat(getComputedStyle(node).fontSize);
    const fitting = (px * (node.clientWidth - 2)) / node.scrollWidth;
    node.style.fontSize = `${Math.max(fitting, Math.min(SMALLEST * px, READABLE_PX))}px`;
  }
  node.style.overflowWrap = "";
}

const fittedFor = new WeakMap();

export function fitNames() {
  for (const node of document.querySelectorAll(".name, .figure figcaption")) {
    const place = `${node.parentNode.clientWidth} ${innerWidth}`;
    if (fittedFor.get(node) !== place) fit(node);
    fittedFor.set(node, place);
  }
}
