// Each stage has its own ConfigMap "settings", whose keys are this function's variables.
module.exports = async function () {
  return { status: 200, body: { stage: process.env.STAGE, payments: process.env.PAYMENTS_URL } };
};
