package names

// LastRunCondition is the gateway's condition on a time, queue or watch trigger. It is true if the last run succeeded,
// and its time is that of the run.
const LastRunCondition = "LastRun"
