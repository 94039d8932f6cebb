#!/usr/bin/node
// A stand-in for Fission's Node.js environment, whose image the offline cluster cannot pull. It loads a function from
// one file, calls it with a context, and answers with the status, headers and body that it returns.
const http = require("node:http");
const { json } = require("node:stream/consumers");

let userFunction;

async function answer(request, response) {
  if (request.url === "/healthz") return { status: 200 };
  if (userFunction) return userFunction({ request, response });
  userFunction = require(request.url === "/v2/specialize" ? (await json(request)).filepath : "/userfunc/user");
  return { status: 202 };
}

http
  .createServer(async (request, response) => {
    try {
      const { status, headers, body } = await answer(request, response);
      response.writeHead(status, headers).end(body);
    } catch (error) {
      response.writeHead(500).end(String(error));
    }
  })
  .listen(8888);

// The first process of a container ignores a signal for which it has no handler.
process.on("SIGTERM", () => process.exit());
