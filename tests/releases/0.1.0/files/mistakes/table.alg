@notation "broken.toml"
R U
