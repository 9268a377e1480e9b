/*
 * An MPI application for four ranks that knows nothing of Lockstep. It prints a hash of each result, and how many of rank
 * 0's calls could be served by schedules for three ranks with root 1.
 */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum { BCAST, ALLGATHER, SCATTER, GATHER, ALLTOALL, REDUCE, SCATTER_BLOCKS, SCATTER_COUNTS, ALLREDUCE, CALLS };
enum { PRIME = 4099, ROOM = 8 * PRIME };

struct options {
    int count, in_place, root, is_servable;
    MPI_Datatype type;
    MPI_Op op;
    MPI_Comm comm;
};

static unsigned in[ROOM], out[ROOM];
static int world_rank, servable, others;

/* Returns how many elements of `out` are defined. Arguments that MPI ignores are null. */
static int call(int which, struct options o, int rank, int ranks)
{
    int is_root = rank == o.root, counts[] = {o.count, o.count, o.count, o.count};
    int in_place = o.in_place && (is_root || (which != SCATTER && which != GATHER && which != REDUCE));
    const void *from = in_place ? MPI_IN_PLACE : in;
    MPI_Datatype unless_in_place = in_place ? MPI_DATATYPE_NULL : o.type;
    MPI_Datatype at_root = is_root ? o.type : MPI_DATATYPE_NULL;
    switch (which) {
    case BCAST:
        MPI_Bcast(out, o.count, o.type, o.root, o.comm);
        break;
    case ALLGATHER:
        MPI_Allgather(from, in_place ? 0 : o.count, unless_in_place, out, o.count, o.type, o.comm);
        break;
    case SCATTER:
        MPI_Scatter(is_root ? in : NULL, o.count, at_root, in_place ? MPI_IN_PLACE : out, o.count, unless_in_place,
                    o.root, o.comm);
        break;
    case GATHER:
        MPI_Gather(from, o.count, unless_in_place, is_root ? out : NULL, o.count, at_root, o.root, o.comm);
        break;
    case ALLTOALL:
        MPI_Alltoall(from, in_place ? 0 : o.count, unless_in_place, out, o.count, o.type, o.comm);
        break;
    case REDUCE:
        MPI_Reduce(from, is_root ? out : NULL, o.count, o.type, o.op, o.root, o.comm);
        break;
    case SCATTER_BLOCKS:
        MPI_Reduce_scatter_block(from, out, o.count, o.type, o.op, o.comm);
        return in_place ? o.count : ROOM;
    case SCATTER_COUNTS:
        counts[ranks - 1] += !o.is_servable;
        MPI_Reduce_scatter(from, out, counts, o.type, o.op, o.comm);
        return in_place ? o.count : ROOM;
    default:
        MPI_Allreduce(from, out, o.count, o.type, o.op, o.comm);
    }
    return ROOM;
}

static void try(int which, struct options o)
{
    int rank, ranks;
    MPI_Comm_rank(o.comm, &rank);
    MPI_Comm_size(o.comm, &ranks);
    for (unsigned i = 0; i < ROOM; i++) {
        in[i] = (i + 1) * (i + 77 * (unsigned)world_rank) * 2654435761u;
        out[i] = ~in[i];
    }
    unsigned long long hash = 0;
    for (int i = 0, defined = call(which, o, rank, ranks); i < defined; i++)
        hash = hash * 1099511628211u + out[i];
    ++*(o.is_servable ? &servable : &others);
    printf("result %d of rank %d, call %d: %llx %x\n", servable + others, world_rank, which, hash, in[0] + in[o.count]);
}

static void keep_left(void *left, void *right, int *count, MPI_Datatype *type)
{
    int size;
    MPI_Type_size(*type, &size);
    memcpy(right, left, (size_t)*count * (size_t)size);
}

static void exclusive_or(void *left, void *right, int *count, MPI_Datatype *type)
{
    int size;
    MPI_Type_size(*type, &size);
    for (int i = 0; i < *count * size; i++)
        ((char *)right)[i] ^= ((char *)left)[i];
}

/* Ranks pass different types of the same signature: predefined on all, or derived on one. */
static void try_mixed_types(MPI_Comm three, MPI_Datatype pair)
{
    for (int which = BCAST; which <= ALLTOALL; which++) {
        struct options ints = {10, which == ALLTOALL, 1, 1, MPI_INT, MPI_OP_NULL, three}, pairs = ints;
        pairs.count = 5;
        pairs.type = MPI_2INT;
        try(which, world_rank == 2 ? pairs : ints);
        pairs.type = pair;
        ints.is_servable = pairs.is_servable = 0;
        try(which, world_rank == 2 ? pairs : ints);
    }
}

static void try_on_three(MPI_Comm three)
{
    MPI_Datatype pair, gaps;
    MPI_Op ordered, commutative;
    MPI_Request wildcard;
    int counts[] = {0, 1, PRIME}, mail, rank;
#if MPI_VERSION >= 4
    MPI_Type_contiguous_c(2, MPI_INT, &pair);
#else
    MPI_Type_contiguous(2, MPI_INT, &pair);
#endif
    MPI_Type_vector(2, 1, 2, MPI_INT, &gaps);
    MPI_Type_commit(&pair);
    MPI_Type_commit(&gaps);
    MPI_Op_create(keep_left, 0, &ordered);
    MPI_Op_create(exclusive_or, 1, &commutative);
    MPI_Irecv(&mail, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, three, &wildcard);
    for (int which = 0; which < CALLS; which++)
        for (int i = 0; i < 6; i++)
            try(which, (struct options){counts[i / 2], i % 2, 1, 1, MPI_UNSIGNED, MPI_SUM, three});
    try(ALLREDUCE, (struct options){7, 0, 1, 1, MPI_2INT, MPI_MAXLOC, three});
    try(ALLREDUCE, (struct options){7, 1, 1, 1, MPI_SHORT, commutative, three});
    try(ALLREDUCE, (struct options){7, 0, 1, 0, MPI_INT, ordered, three});
    try(ALLREDUCE, (struct options){7, 0, 1, 0, pair, commutative, three});
    try(ALLGATHER, (struct options){7, 1, 1, 0, gaps, MPI_OP_NULL, three});
    try(REDUCE, (struct options){7, 0, 0, 0, MPI_UNSIGNED, MPI_SUM, three});
    try(SCATTER_COUNTS, (struct options){7, 0, 1, 0, MPI_UNSIGNED, MPI_SUM, three});
    try_mixed_types(three, pair);
    MPI_Comm_rank(three, &rank);
    MPI_Send(&world_rank, 1, MPI_INT, (rank + 1) % 3, 0, three);
    MPI_Wait(&wildcard, MPI_STATUS_IGNORE);
    printf("result of rank %d's wildcard: %d\n", world_rank, mail);
    MPI_Type_free(&pair);
    MPI_Type_free(&gaps);
    MPI_Op_free(&ordered);
    MPI_Op_free(&commutative);
}

int main(int argc, char **argv)
{
    static char line[BUFSIZ];
    MPI_Comm part;
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &world_rank);
    setvbuf(stdout, line, _IOLBF, sizeof line);
    try(ALLREDUCE, (struct options){7, 0, 1, 0, MPI_UNSIGNED, MPI_SUM, MPI_COMM_WORLD});
    try(ALLGATHER, (struct options){7, 0, 1, 0, MPI_UNSIGNED, MPI_SUM, MPI_COMM_WORLD});
    MPI_Comm_split(MPI_COMM_WORLD, world_rank / 3, -world_rank, &part);
    if (world_rank < 3)
        try_on_three(part);
    MPI_Comm_free(&part);
    if (world_rank == 0)
        printf("servable %d, others %d\n", servable, others);
    return MPI_Finalize();
}
