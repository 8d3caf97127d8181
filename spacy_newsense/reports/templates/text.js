// The files of a page that shows a whole text.

// `draw` fills a paragraph's element. It is given `slice`, which makes the nodes for a range of the text.
function drawFiles(draw) {
  for (const file of report.files) {
    file.card = element("section", { className: "file" }, element("h2", {}, element("bdi", {}, file.path)));
    file.paragraphs.forEach((paragraph, index) => {
      const where = paragraph.where === file.paragraphs[index - 1]?.where ? "" : paragraph.where;
      const text = element("p", { className: "text", lang: "ja" });
      paragraph.row = element("div", { className: "paragraph" }, element("span", { className: "where" }, where), text);
      paragraph.row.classList.toggle("in-part", typeof paragraph.where === "string");
      draw(paragraph, text, slicer(paragraph));
      file.card.append(paragraph.row);
    });
    find("#files").before(file.card);
  }
}

// Offsets count code points. Inline code, which was read as one letter, comes back as it was written.
function slicer({ text, code }) {
  const [letters, offsets] = [[...text], Object.keys(code).map(Number)];
  return (start, end = letters.length) => {
    const nodes = [];
    for (const offset of offsets.filter((each) => start <= each && each < end)) {
      nodes.push(letters.slice(start, offset).join(""), element("code", {}, code[offset]));
      start = offset + 1;
    }
    return start < end ? [...nodes, letters.slice(start, end).join("")] : nodes;
  };
}
