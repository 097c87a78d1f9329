// The style sheet leaves only the table on paper.

document.getElementById("print").addEventListener("click", () => print());
