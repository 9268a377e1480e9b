/* The library. Every rank of a call must make the same choice between a schedule and MPI. */
enum { BY_MPI = -1 };

static long long calls_by_schedule, calls_by_mpi;

/* Counts a call by its result, which is BY_MPI or an error code, and says whether a schedule took it. */
static int is_served(int result, MPI_Comm comm)
{
    __atomic_fetch_add(result == BY_MPI ? &calls_by_mpi : &calls_by_schedule, 1, __ATOMIC_RELAXED);
    if (result == MPI_ERR_NO_MEM)
        MPI_Comm_call_errhandler(comm, result);
    return result != BY_MPI;
}

/* The size of a communicator, or 0 if no schedule could run on it. */
static int rank_count(MPI_Comm comm)
{
    int is_inter = 1, ranks = 0;
    if (comm != MPI_COMM_NULL)
        MPI_Comm_test_inter(comm, &is_inter);
    if (!is_inter)
        MPI_Comm_size(comm, &ranks);
    return ranks;
}

/* The schedule that was made for the nearest size, by ratio, or NULL. */
static const struct schedule *choose(enum kind collective, int ranks, int root, double bytes)
{
    const struct schedule *best = NULL;
    double least = 0;
    for (size_t i = 0; i < sizeof schedules / sizeof *schedules; i++) {
        const struct schedule *schedule = &schedules[i];
        double ratio = (bytes + 1) / (schedule->bytes + 1), distance = ratio > 1 ? ratio : 1 / ratio;
        if (schedule->collective == collective && schedule->ranks == ranks && schedule->root == root
            && (!best || distance < least)) {
            best = schedule;
            least = distance;
        }
    }
    return best;
}

/* The extent of a predefined type, or 0 for a derived one. */
static MPI_Aint predefined_extent(MPI_Datatype type)
{
    int combiner;
    MPI_Aint lower, extent;
#if MPI_VERSION >= 4 /* the older call fails on a type that was made with large counts */
    MPI_Count integers, addresses, counts, types;
    MPI_Type_get_envelope_c(type, &integers, &addresses, &counts, &types, &combiner);
#else
    int integers, addresses, types;
    MPI_Type_get_envelope(type, &integers, &addresses, &types, &combiner);
#endif
    MPI_Type_get_extent(type, &lower, &extent);
    return combiner == MPI_COMBINER_NAMED ? extent : 0;
}

#if defined SERVES_REDUCE || defined SERVES_REDUCE_SCATTER || defined SERVES_ALLREDUCE
/* MPI has all ranks of a reduction pass the same count, type and operation, so each can decide alone. */
static int reduce_data(enum kind collective, int root, const void *sendbuf, void *recvbuf, int count,
                       MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    int commutes = 0;
    if (count < 0 || type == MPI_DATATYPE_NULL || op == MPI_OP_NULL)
        return BY_MPI;
    MPI_Op_commutative(op, &commutes);
    struct call call = {sendbuf, recvbuf, (size_t)count, (size_t)predefined_extent(type), type, op, 0};
    const struct schedule *schedule = choose(collective, rank_count(comm), root, (double)(call.count * call.extent));
    if (!schedule || !commutes || !call.extent || !fits_int(schedule, call.count))
        return BY_MPI;
    return perform(schedule, &call, comm);
}
#endif

#if defined SERVES_BROADCAST || defined SERVES_ALLGATHER || defined SERVES_SCATTER || defined SERVES_GATHER \
    || defined SERVES_ALLTOALL
/* Notes the bytes of a block, and declines a type that is derived or has gaps. Returns 0 for an invalid argument. */
static int describe_block(struct call *call, int count, MPI_Datatype type)
{
    MPI_Count size;
    if (count < 0 || type == MPI_DATATYPE_NULL)
        return 0;
    MPI_Type_size_x(type, &size);
    call->count = (size_t)count * (size_t)size;
    call->declined |= predefined_extent(type) != size;
    return 1;
}

/*
 * Here ranks may pass different types, and only the bytes of a block are the same for all. Without a root, every rank
 * gets data from every other, and so learns from the schedule's own messages if one has declined. With a root, they ask.
 */
static int move_data(enum kind collective, int root, const void *sendbuf, int sendcount, MPI_Datatype sendtype,
                     void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm)
{
    int rank, error = MPI_SUCCESS, ranks = rank_count(comm);
    if (!ranks)
        return BY_MPI;
    MPI_Comm_rank(comm, &rank);
    int sends = sendbuf != MPI_IN_PLACE && (collective != SCATTER || rank == root);
    int receives = recvbuf != MPI_IN_PLACE && (collective != GATHER || rank == root);
    struct call call = {sendbuf, recvbuf, 0, 1, MPI_BYTE, MPI_OP_NULL, 0};
    if ((sends && !describe_block(&call, sendcount, sendtype))
        || (receives && !describe_block(&call, recvcount, recvtype)))
        return BY_MPI;
    const struct schedule *schedule = choose(collective, ranks, root, (double)call.count);
    if (!schedule || !fits_int(schedule, call.count))
        return BY_MPI;
    if (root != NONE && call.count > 0)
        error = PMPI_Allreduce(MPI_IN_PLACE, &call.declined, 1, MPI_INT, MPI_LOR, comm);
    if (!error && (root == NONE || !call.declined))
        error = perform(schedule, &call, comm);
    return !error && call.declined && call.count > 0 ? BY_MPI : error;
}
#endif

#ifdef SERVES_BROADCAST
int MPI_Bcast(void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm)
{
    int result = move_data(BROADCAST, root, buffer, count, type, buffer, count, type, comm);
    return is_served(result, comm) ? result : PMPI_Bcast(buffer, count, type, root, comm);
}
#endif

#ifdef SERVES_ALLGATHER
int MPI_Allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount,
                  MPI_Datatype recvtype, MPI_Comm comm)
{
    int result = move_data(ALLGATHER, NONE, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm);
    return is_served(result, comm) ? result
                                   : PMPI_Allgather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm);
}
#endif

#ifdef SERVES_SCATTER
int MPI_Scatter(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount,
                MPI_Datatype recvtype, int root, MPI_Comm comm)
{
    int result = move_data(SCATTER, root, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm);
    return is_served(result, comm)
               ? result
               : PMPI_Scatter(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm);
}
#endif

#ifdef SERVES_GATHER
int MPI_Gather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount,
               MPI_Datatype recvtype, int root, MPI_Comm comm)
{
    int result = move_data(GATHER, root, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm);
    return is_served(result, comm)
               ? result
               : PMPI_Gather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm);
}
#endif

#ifdef SERVES_ALLTOALL
int MPI_Alltoall(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount,
                 MPI_Datatype recvtype, MPI_Comm comm)
{
    int result = move_data(ALLTOALL, NONE, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm);
    return is_served(result, comm) ? result
                                   : PMPI_Alltoall(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm);
}
#endif

#ifdef SERVES_REDUCE
int MPI_Reduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, MPI_Op op, int root, MPI_Comm comm)
{
    int result = reduce_data(REDUCE, root, sendbuf, recvbuf, count, type, op, comm);
    return is_served(result, comm) ? result : PMPI_Reduce(sendbuf, recvbuf, count, type, op, root, comm);
}
#endif

#ifdef SERVES_REDUCE_SCATTER
int MPI_Reduce_scatter_block(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, MPI_Op op,
                             MPI_Comm comm)
{
    int result = reduce_data(REDUCE_SCATTER, NONE, sendbuf, recvbuf, count, type, op, comm);
    return is_served(result, comm) ? result : PMPI_Reduce_scatter_block(sendbuf, recvbuf, count, type, op, comm);
}

int MPI_Reduce_scatter(const void *sendbuf, void *recvbuf, const int counts[], MPI_Datatype type, MPI_Op op,
                       MPI_Comm comm)
{
    int ranks = rank_count(comm), equal = ranks > 0;
    for (int rank = 1; rank < ranks; rank++)
        equal &= counts[rank] == counts[0];
    int result = equal ? reduce_data(REDUCE_SCATTER, NONE, sendbuf, recvbuf, counts[0], type, op, comm) : BY_MPI;
    return is_served(result, comm) ? result : PMPI_Reduce_scatter(sendbuf, recvbuf, counts, type, op, comm);
}
#endif

#ifdef SERVES_ALLREDUCE
int MPI_Allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    int result = reduce_data(ALLREDUCE, NONE, sendbuf, recvbuf, count, type, op, comm);
    return is_served(result, comm) ? result : PMPI_Allreduce(sendbuf, recvbuf, count, type, op, comm);
}
#endif

/* The key is made before threads can race for it. All other state belongs to one communicator. */
int MPI_Init_thread(int *argc, char ***argv, int required, int *provided)
{
    int error = PMPI_Init_thread(argc, argv, required, provided);
    if (!error)
        context_key();
    return error;
}

int MPI_Finalize(void)
{
    const char *report = getenv("LOCKSTEP_REPORT");
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0 && report && strcmp(report, "1") == 0)
        fprintf(stderr, "lockstep: %lld calls by schedule, %lld by MPI\n", calls_by_schedule, calls_by_mpi);
    return PMPI_Finalize();
}
