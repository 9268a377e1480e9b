/* One rank's rows of the table, picked out on the first call. */
static struct {
    int rank, size, inbox_pieces;
    struct transfer *rows;
    int *inbox; /* by row: where in the scratch space a received piece waits until it lands */
    MPI_Request *requests;
    MPI_Status *statuses;
} own = {-1, 0, 0, NULL, NULL, NULL, NULL};

static int pick_rows(int rank)
{
    size_t all = sizeof transfers / sizeof *transfers, room = 1;
    for (size_t i = 0; i < all; i++)
        room += (size_t)(transfers[i].sender == rank) + (size_t)(transfers[i].receiver == rank);
    free(own.rows);
    free(own.inbox);
    free(own.requests);
    free(own.statuses);
    own.rank = -1;
    own.size = own.inbox_pieces = 0;
    own.rows = malloc(room * sizeof *own.rows);
    own.inbox = malloc(room * sizeof *own.inbox);
    own.requests = malloc(room * sizeof *own.requests);
    own.statuses = malloc(room * sizeof *own.statuses);
    if (!own.rows || !own.inbox || !own.requests || !own.statuses)
        return MPI_ERR_NO_MEM;
    for (size_t i = 0; i < all; i++) {
        struct transfer row = transfers[i];
        if (row.sender != rank && row.receiver != rank)
            continue;
        int waits = row.receiver == rank && row.action != KEEP && row.action != PUT;
        own.inbox[own.size] = waits ? TMP(scratch_pieces[rank] + own.inbox_pieces++) : row.to;
        own.rows[own.size++] = row;
    }
    own.rank = rank;
    return MPI_SUCCESS;
}

struct call {
    char *buffers[3];
    size_t piece_bytes;
    int count;
    MPI_Datatype type;
    MPI_Op op;
    MPI_Comm comm;
};

static char *at(const struct call *call, int place)
{
    return call->buffers[place % 3] + (size_t)(place / 3) * call->piece_bytes;
}

/* Exchanges the messages of some rows. Both ends post them in table order, which is how MPI pairs them. */
static int exchange(const struct call *call, int first, int end)
{
    int posted = 0, error = MPI_SUCCESS;
    for (int i = first; i < end && !error; i++)
        if (own.rows[i].receiver == own.rank)
            error = MPI_Irecv(at(call, own.inbox[i]), call->count, call->type, own.rows[i].sender,
                              LOCKSTEP_TAG, call->comm, &own.requests[posted++]);
    for (int i = first; i < end && !error; i++)
        if (own.rows[i].sender == own.rank)
            error = MPI_Isend(at(call, own.rows[i].from), call->count, call->type, own.rows[i].receiver,
                              LOCKSTEP_TAG, call->comm, &own.requests[posted++]);
    return error ? error : MPI_Waitall(posted, own.requests, own.statuses);
}

/* Applies the pieces that land in a step. All of the step's sends have read their values by now. */
static int land(const struct call *call, int first, int end, int step)
{
    int error = MPI_SUCCESS;
    for (int i = first; i < end && !error; i++) {
        struct transfer row = own.rows[i];
        if (row.receiver != own.rank || row.lands != step)
            continue;
        if (row.action == ADD)
            error = MPI_Reduce_local(at(call, own.inbox[i]), at(call, row.to), call->count, call->type, call->op);
        else if (row.action == REPLACE)
            memcpy(at(call, row.to), at(call, own.inbox[i]), call->piece_bytes);
    }
    return error;
}

static int run_steps(const struct call *call)
{
    int next = 0, error = MPI_SUCCESS;
    for (; next < own.size && own.rows[next].action == KEEP; next++)
        memcpy(at(call, own.rows[next].to), at(call, own.rows[next].from), call->piece_bytes);
    for (int step = 1, in_flight = next; step <= STEPS && !error; step++) {
        int first = next;
        while (next < own.size && own.rows[next].step == step)
            next++;
        error = exchange(call, first, next);
        if (!error)
            error = land(call, in_flight, next, step);
        while (in_flight < next && own.rows[in_flight].lands <= step)
            in_flight++;
        if (!error && LOCKSTEP_BARRIERS && step != STEPS)
            error = MPI_Barrier(call->comm);
    }
    return error;
}

int ${function}(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, ${opParameter}MPI_Comm comm)
{
    int rank, ranks;
    MPI_Aint lower, extent;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &ranks);
    MPI_Type_get_extent(type, &lower, &extent);
    if (ranks != RANKS)
        return MPI_ERR_COMM;
    if (count <= 0)
        return count == 0 ? MPI_SUCCESS : MPI_ERR_COUNT;
    if ((send_pieces[rank] && !sendbuf) || (receive_pieces[rank] && !recvbuf))
        return MPI_ERR_BUFFER;
    if (own.rank != rank && pick_rows(rank) != MPI_SUCCESS)
        return MPI_ERR_NO_MEM;

    size_t piece_bytes = (size_t)count * (size_t)extent;
    char *scratch = malloc((size_t)(scratch_pieces[rank] + own.inbox_pieces) * piece_bytes + 1);
    if (!scratch)
        return MPI_ERR_NO_MEM;
    struct call call = {{(char *)sendbuf, recvbuf, scratch}, piece_bytes, count, type, ${op}, comm};
    int error = run_steps(&call);
    free(scratch);
    return error;
}

