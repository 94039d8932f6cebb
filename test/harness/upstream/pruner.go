package upstream

// QuickPruneInterval is a PRUNE_INTERVAL with which the engine's pruner makes five passes a second, where its least
// interval is a minute. The engine multiplies the number by a minute's nanoseconds, which overflows to 200 ms.
const QuickPruneInterval = "4226789169306216"
