/* For each collective of the sum and each rank: its group or NONE, and the units that it passes and gets. */
enum { TERMS = ${terms} };
static const enum kind kinds[TERMS] = {${kinds}};
static const struct member {
    int group, sends, receives;
} members[TERMS][RANKS] = {
    ${members}
};

/* A rank's view of its group. MPI's collectives need buffers also where a rank has no part in them: those are spare. */
static struct group {
    MPI_Comm comm;
    int root, count, counts[RANKS], places[RANKS];
    element *spare;
} groups[TERMS];

static void form_group(int term, int rank, int n)
{
    struct group *group = &groups[term];
    int own = members[term][rank].group, size = 0, total = 0;
    int from_senders = kinds[term] == BROADCAST || kinds[term] == ALLGATHER;
    MPI_Comm_split(MPI_COMM_WORLD, own == NONE ? MPI_UNDEFINED : own, rank, &group->comm);
    for (int peer = 0; peer < RANKS; peer++) {
        const struct member *member = &members[term][peer];
        if (member->group != own)
            continue;
        int count = n * (from_senders ? member->sends : member->receives);
        if (count) {
            group->root = size;
            group->count = count;
        }
        group->places[size] = total;
        group->counts[size++] = count;
        total += kinds[term] == ALLREDUCE ? 0 : count;
    }
    group->spare = calloc((size_t)(total ? total : group->count) + 1, sizeof *group->spare);
    if (!group->spare)
        MPI_Abort(MPI_COMM_WORLD, 2);
}

static void start_part(int term, const struct member *member, element *in, element *out, MPI_Request *request, int n)
{
    struct group *group = &groups[term];
    element *source = member->sends ? in : group->spare, *result = member->receives ? out : group->spare;
    switch (kinds[term]) {
    case BROADCAST:
        if (member->sends)
            memcpy(result, in, (size_t)group->count * sizeof *in);
        MPI_Ibcast(result, group->count, TYPE, group->root, group->comm, request);
        break;
    case ALLGATHER:
        MPI_Iallgatherv(in, member->sends * n, TYPE, result, group->counts, group->places, TYPE, group->comm, request);
        break;
    case REDUCE:
        MPI_Ireduce(source, out, group->count, TYPE, MPI_SUM, group->root, group->comm, request);
        break;
    case REDUCE_SCATTER:
        MPI_Ireduce_scatter(source, out, group->counts, TYPE, MPI_SUM, group->comm, request);
        break;
    case ALLREDUCE:
        MPI_Iallreduce(source, result, group->count, TYPE, MPI_SUM, group->comm, request);
        break;
    default:
        MPI_Ialltoallv(in, to, to_at, TYPE, out, from, from_at, TYPE, group->comm, request);
    }
}

/* Runs all parts at once, each by MPI's nonblocking collective on the communicator of its group. */
static void run_parts(int rank, element *in, element *out, int n)
{
    MPI_Request requests[TERMS];
    MPI_Status statuses[TERMS];
    for (int term = 0; term < TERMS; term++)
        if (!groups[term].spare)
            form_group(term, rank, n);
    for (int term = 0; term < TERMS; term++) {
        const struct member *member = &members[term][rank];
        requests[term] = MPI_REQUEST_NULL;
        if (member->group != NONE)
            start_part(term, member, in, out, &requests[term], n);
        in += member->sends * n;
        out += member->receives * n;
    }
    MPI_Waitall(TERMS, requests, statuses);
}

