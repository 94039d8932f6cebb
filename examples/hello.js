module.exports = async function () {
  return { status: 200, body: "Hello, world!\n" };
};
