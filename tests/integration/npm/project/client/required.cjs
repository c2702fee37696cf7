require("./tour.cjs")(require("sessiondb"), require("sessiondb/types")).then((seen) => console.log(JSON.stringify(seen)));
