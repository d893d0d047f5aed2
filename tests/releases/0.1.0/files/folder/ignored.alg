R U (
