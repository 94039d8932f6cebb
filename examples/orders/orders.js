// Each stage has its own ConfigMap "settings", whose keys are this function's variables.
module.exports = async function () {
  return { status: 200, body: `${process.env.STAGE} pays at ${process.env.PAYMENTS_URL}\n` };
};
