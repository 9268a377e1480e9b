static int check_and_perform(const void *sendbuf, void *recvbuf, long long count, MPI_Datatype type, MPI_Op op,
                             MPI_Comm comm)
{
    int rank, ranks;
    MPI_Aint lower, extent;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &ranks);
    MPI_Type_get_extent(type, &lower, &extent);
    if (ranks != RANKS)
        return MPI_ERR_COMM;
    if (count < 0 || !fits_int(schedules, (size_t)count))
        return MPI_ERR_COUNT;
    int lacks_input = send_pieces[rank] && !(sendbuf == MPI_IN_PLACE ? recvbuf : sendbuf);
    if (count > 0 && (lacks_input || (receive_pieces[rank] && !recvbuf)))
        return MPI_ERR_BUFFER;
    struct call call = {sendbuf, recvbuf, (size_t)count, (size_t)extent, type, op, 0};
    return perform(schedules, &call, comm);
}

int ${function}(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, ${opParameter}MPI_Comm comm)
{
    return check_and_perform(sendbuf, recvbuf, (long long)count * ${piecesPerCount}, type, ${op}, comm);
}

int ${function}_any(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, ${opParameter}MPI_Comm comm)
{
    return check_and_perform(sendbuf, recvbuf, count, type, ${op}, comm);
}

